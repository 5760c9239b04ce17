use hideseek::{Edge, Edges, Generator, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let table = Generator::new(Rules::new("-1,/2,/3", 1..=1000)?).generate()?;
    table.save(std::env::var("OUT_DIR")? + "/to-one.hst")?;

    let clock = Edges::from_fn(0..=11, |hour| [Edge::to((hour + 5) % 12)])?;
    Ok(Generator::listed(&clock).generate()?.save(std::env::var("OUT_DIR")? + "/clock.hst")?)
}
