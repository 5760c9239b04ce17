//! For `run.py`: times a batch that allocates its output, and prints the best time and a sum.

use std::hint::black_box;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("name the file of pairs")?)?;
    let numbers: Vec<u32> =
        bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let (starts, targets) = numbers.split_at(numbers.len() / 2);
    let (mut best, mut sum) = (f64::INFINITY, 0);
    for _ in 0..20 {
        let started = Instant::now();
        let mut out = vec![0; starts.len()];
        hideseek::classic().distances_into(starts, targets, black_box(&mut out))?;
        best = best.min(started.elapsed().as_secs_f64());
        sum = out.into_iter().map(u64::from).sum();
    }
    println!("{best} {sum}");
    Ok(())
}
