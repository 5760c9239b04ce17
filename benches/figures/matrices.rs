//! Rows and matrices, beside a batch of the largest matrix's pairs. Each has one thread.

use fastrand::Rng;
use hideseek::Table;

use crate::measure::{best, seconds};
use crate::report;

const SIDES: [usize; 3] = [100, 500, 2000];
const LARGEST: usize = 2000;
const ROWS: usize = 20;

pub fn beside_a_batch(name: &str, table: &Table<'_>) {
    let nodes: Vec<u32> = table.every_node(table.starts()).collect();
    let mut random = Rng::with_seed(1697);
    let mut pick =
        || -> Vec<u32> { (0..LARGEST).map(|_| nodes[random.usize(..nodes.len())]).collect() };
    let starts = pick();
    let targets = pick();
    let mut expected = vec![0; LARGEST * LARGEST];
    let mut out = vec![0; LARGEST * LARGEST];
    let mut row = vec![0; table.rules().positions()];
    let times = best(5, 2 + SIDES.len(), |rival| match rival {
        0 => {
            let time = seconds(|| {
                for (&start, row) in starts.iter().zip(expected.chunks_mut(LARGEST)) {
                    table.distances_into(&[start; LARGEST], &targets, row).unwrap();
                }
            });
            time / expected.len() as f64
        }
        1 => {
            let time = seconds(|| {
                starts[..ROWS].iter().for_each(|&start| table.row_into(start, &mut row).unwrap())
            });
            let first_target = (targets[0] - table.rules().min()) as usize;
            assert_eq!(row[first_target], expected[(ROWS - 1) * LARGEST]);
            time / (ROWS * nodes.len()) as f64
        }
        _ => {
            let side = SIDES[rival - 2];
            let out = &mut out[..side * side];
            let mut fill = || table.matrix_into(&starts[..side], &targets[..side], out).unwrap();
            let time = best(2, 1, |_| seconds(&mut fill))[0];
            assert!(
                out.chunks(side)
                    .zip(expected.chunks(LARGEST))
                    .all(|(found, all)| *found == all[..side])
            );
            time / out.len() as f64
        }
    });
    report::numbers(name, times.iter().map(|time| time * 1e9));
}
