//! The usual programs: a search for each question.

const UNSEEN: u32 = u32::MAX;

/// A breadth-first search that keeps its memory between questions.
pub struct Bfs {
    pub distances: Vec<u32>,
    queue: Vec<u32>,
}

/// Moves that leave the range, by wrapping or otherwise, are dropped by the search.
#[inline(always)]
pub fn classic_moves(position: u32) -> [u32; 3] {
    [position.wrapping_sub(1), position + 1, position * 2]
}

impl Bfs {
    pub fn new(max: u32) -> Self {
        Self { distances: vec![UNSEEN; max as usize + 1], queue: vec![0; max as usize + 1] }
    }

    /// Stops at `target`, or fills `distances` if there is none.
    #[inline(always)]
    pub fn run<const MOVES: usize>(
        &mut self,
        start: u32,
        target: Option<u32>,
        moves: impl Fn(u32) -> [u32; MOVES],
    ) -> u32 {
        let (distances, queue) = (&mut self.distances[..], &mut self.queue[..]);
        distances.fill(UNSEEN);
        (distances[start as usize], queue[0]) = (0, start);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let position = queue[head];
            let distance = distances[position as usize];
            if Some(position) == target {
                return distance;
            }
            for next in moves(position) {
                if let Some(slot @ &mut UNSEEN) = distances.get_mut(next as usize) {
                    (*slot, queue[tail]) = (distance + 1, next);
                    tail += 1;
                }
            }
            head += 1;
        }
        UNSEEN
    }
}

/// The seconds that one thread takes to search from every start, from every 50th. Only the
/// searching is timed, and each row must equal the table's.
pub fn every_start<const MOVES: usize>(
    table: &hideseek::Table<'_>,
    moves: impl Fn(u32) -> [u32; MOVES],
) -> f64 {
    let max = table.rules().max();
    let (mut bfs, mut row) = (Bfs::new(max), vec![0; max as usize + 1]);
    let starts = (0..=max).step_by(50);
    let search = |start: u32| {
        let started = std::time::Instant::now();
        bfs.run(start, None, &moves);
        let time = started.elapsed().as_secs_f64();
        table.row_into(start, &mut row).unwrap();
        assert!(row == bfs.distances, "row {start} is wrong");
        time
    };
    starts.clone().map(search).sum::<f64>() / starts.count() as f64 * f64::from(max + 1)
}
