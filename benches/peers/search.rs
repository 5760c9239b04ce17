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

/// Memoised recursion for `+1,-1,*2,*3,*5`: walk to the target, or to a multiple next to it.
pub struct Recursion {
    /// For each position, the question that last reached it and its distance then.
    memo: Vec<(u32, u32)>,
    question: u32,
}

impl Recursion {
    pub fn new(max: u32) -> Self {
        Self { memo: vec![(0, 0); max as usize + 1], question: 0 }
    }

    pub fn distance(&mut self, start: u32, target: u32) -> u32 {
        self.question += 1;
        self.solve(start, target)
    }

    fn solve(&mut self, start: u32, target: u32) -> u32 {
        if target <= start.max(1) {
            return start.abs_diff(target);
        }
        if let (question, distance) = self.memo[target as usize]
            && question == self.question
        {
            return distance;
        }
        let by_multiples = [
            self.via::<2>(start, target),
            self.via::<3>(start, target),
            self.via::<5>(start, target),
        ];
        let distance = by_multiples.into_iter().fold(target - start, u32::min);
        self.memo[target as usize] = (self.question, distance);
        distance
    }

    #[inline(always)]
    fn via<const MULTIPLIER: u32>(&mut self, start: u32, target: u32) -> u32 {
        let (floor, rest) = (target / MULTIPLIER, target % MULTIPLIER);
        let from_below = self.solve(start, floor) + 1 + rest;
        if rest == 0 || ((floor + 1) * MULTIPLIER) as usize >= self.memo.len() {
            return from_below;
        }
        from_below.min(self.solve(start, floor + 1) + 1 + MULTIPLIER - rest)
    }
}
