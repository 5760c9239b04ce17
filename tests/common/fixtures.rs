//! The committed table files, and the rules that made them.

pub struct Fixture {
    pub bytes: &'static [u8],
    pub moves: &'static str,
    pub min: u32,
    pub max: u32,
}

pub const FIXTURES: [Fixture; 4] = [
    Fixture {
        bytes: include_bytes!("../fixtures/v1-doubling.hst"),
        moves: "+1,-1,*2",
        min: 0,
        max: 40,
    },
    Fixture {
        bytes: include_bytes!("../fixtures/v1-directory.hst"),
        moves: "+1:300,-1:700,*2:90,*3:0",
        min: 2,
        max: 30,
    },
    Fixture {
        bytes: include_bytes!("../fixtures/v1-directory-folded.hst"),
        moves: "-1:70000,/3",
        min: 1,
        max: 70,
    },
    Fixture {
        bytes: include_bytes!("../fixtures/v1-dense.hst"),
        moves: "+2,-3:2,*2+1,/5:0",
        min: 1,
        max: 20,
    },
];
