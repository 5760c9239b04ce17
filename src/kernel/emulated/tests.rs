//! Runs lookups, the generator and the text reader on 16 lanes.
//!
//! The integration tests compare the portable kernel with the reference, so here it is the
//! standard.

use std::fmt::Write;

use fastrand::Rng;

use crate::stream::Stream;
use crate::{Edge, Edges, Generator, Kernel, Layout, LayoutKind, Rules, Table, Verifier};

const FIXTURES: [&[u8]; 11] = [
    include_bytes!("../../../tests/fixtures/v1-doubling.hst"),
    include_bytes!("../../../tests/fixtures/v1-directory.hst"),
    include_bytes!("../../../tests/fixtures/v1-directory-folded.hst"),
    include_bytes!("../../../tests/fixtures/v2-digits-dividing.hst"),
    include_bytes!("../../../tests/fixtures/v2-tiles.hst"),
    include_bytes!("../../../tests/fixtures/v2-tiles-targets.hst"),
    include_bytes!("../../../tests/fixtures/v4-cuts.hst"),
    include_bytes!("../../../tests/fixtures/v4-cuts-distances-only.hst"),
    include_bytes!("../../../tests/fixtures/v4-hubs.hst"),
    include_bytes!("../../../tests/fixtures/v4-hubs-one-way.hst"),
    include_bytes!("../../../tests/fixtures/v4-hubs-wide.hst"),
];

fn generate(moves: &str, min: u32, max: u32) -> Table<'static> {
    Generator::new(Rules::new(moves, min..=max).unwrap()).generate().unwrap()
}

/// Batches of every length around a few vectors, and long ones, with ends at every scale.
fn check_batches(table: &Table<'_>) {
    let emulated = table.with_kernel(Kernel::Avx512).unwrap();
    let portable = table.with_kernel(Kernel::Portable).unwrap();
    let mut random = Rng::with_seed(512);
    for length in (0..140).chain([5000, 20_011]) {
        let mut positions = |range: std::ops::RangeInclusive<u32>| -> Vec<u32> {
            let (first, last) = range.into_inner();
            (0..length)
                .map(|_| {
                    first + (random.u32(..=last - first) >> (random.u32(..24) * random.u32(..2)))
                })
                .collect()
        };
        let starts = positions(table.starts());
        let targets = positions(table.targets());
        let mut expected = vec![0; length];
        let mut found = vec![0; length];
        portable.distances_into(&starts, &targets, &mut expected).unwrap();
        emulated.distances_into(&starts, &targets, &mut found).unwrap();
        assert!(found == expected, "{table:?}, {length} pairs");
    }
}

#[test]
fn digits_are_looked_up_alike() {
    let doubling = ["+1,-1,*2:0", "-1,*2", "+1:3,-1:5,*2:2", "+1,-1,/2", "+1:700,-1:90,*2:600"];
    for moves in doubling.into_iter().chain(["+1,-1,*3", "+1,-1,/10"]) {
        // Generating asks the emulated kernel about every target, so the ranges are kept short.
        for max in [5_001, 140_000] {
            let table = generate(moves, 1, max);
            assert!(matches!(table.layout(), Layout::Band { by_digits: true, .. }));
            check_batches(&table);
        }
    }
    check_batches(&generate("+1,-1,*2", 0, u32::MAX - 2));
}

#[test]
fn the_classic_moves_are_looked_up_alike_with_and_without_permutes() {
    let others = [generate("+1,-1,*2", 1, 131_071), generate("+1,-1,/2", 0, 777)];
    for has_permutes in [true, false] {
        super::HAS_PERMUTES.set(has_permutes);
        for table in others.iter().chain([crate::classic()]) {
            super::RUNS.set(0);
            check_batches(table);
            // Only the routines that need no permutes are counted.
            assert_eq!(super::RUNS.get() == 0, has_permutes, "{table:?}");
        }
    }
}

#[test]
fn files_of_the_other_layouts_are_looked_up_alike() {
    for bytes in FIXTURES {
        check_batches(&Table::from_bytes(bytes).unwrap());
    }
}

#[test]
fn generated_tables_are_right() {
    for moves in ["+1,-1,*2:5", "+1,-1,*2,*3", "+1:300,-1:700,*2:9000", "+3,-2:2", "+2,-3,*2+1,/5"]
    {
        let table = generate(moves, 0, 700);
        check_batches(&table);
        assert_eq!(Verifier::new(&table).verify(), Ok(701 * 701), "{moves}");
    }
}

#[test]
fn gates_of_several_vectors_are_looked_up_alike() {
    for step_cost in [1, 1000, 100_000, 30_000_000] {
        let edges = Edges::grid_with_diagonals(40, 40, step_cost, |x, y| x * y % 17 != 5).unwrap();
        let table = Generator::listed(&edges).layout(LayoutKind::Cuts).generate().unwrap();
        assert!(matches!(table.layout(), Layout::Cuts { widest_gate: 17.., .. }), "{table:?}");
        check_batches(&table);
        let ends: Vec<u32> = table.starts().step_by(23).collect();
        let [expected, found] = [Kernel::Portable, Kernel::Avx512].map(|kernel| {
            let table = table.with_kernel(kernel).unwrap();
            let mut out = vec![0; ends.len() * ends.len() + 1600];
            let (row, matrix) = out.split_at_mut(1600);
            table.row_into(41, row).unwrap();
            table.matrix_into(&ends, &ends, matrix).unwrap();
            out
        });
        assert!(found == expected, "{table:?}");
    }
}

#[test]
fn lists_of_many_rows_are_looked_up_alike() {
    for cost in [1, 100_000, 900_000_000] {
        let all_but_some = |x: u32| (0..700).filter(move |y| (x * y) % 23 != 1);
        let edges = Edges::from_fn(0..=699, |x| {
            all_but_some(x).map(move |y| Edge::to(y).cost(cost + (x + y) % cost.min(9)))
        });
        let table = Generator::listed(&edges.unwrap()).layout(LayoutKind::Hubs).generate().unwrap();
        assert!(matches!(table.layout(), Layout::Hubs { longest_list: 550.., .. }), "{table:?}");
        let [expected, found] = [Kernel::Portable, Kernel::Avx512].map(|kernel| {
            let mut row = vec![0; 700];
            table.with_kernel(kernel).unwrap().row_into(41, &mut row).unwrap();
            row
        });
        assert!(found == expected, "{table:?}");
    }
}

#[test]
fn a_single_lookup_in_cuts_uses_the_chosen_kernel() {
    let edges = Edges::grid(9, 9, 1, |_, _| true).unwrap();
    let table = Generator::listed(&edges).layout(LayoutKind::Cuts).generate().unwrap();
    for (kernel, emulated_runs) in [(Kernel::Portable, 0), (Kernel::Avx512, 1)] {
        super::RUNS.set(0);
        assert_eq!(table.with_kernel(kernel).unwrap().distance(0, 80), Ok(Some(16)));
        assert_eq!(super::RUNS.get(), emulated_runs, "{kernel}");
    }
}

#[test]
fn text_is_read_and_written() {
    let table = crate::classic();
    let mut random = Rng::with_seed(512);
    for (header, between, ending) in
        [("", " ", "\n"), ("n,k\r\n", ",", "\r\n"), ("n;x;k\n", ";y;", "\n")]
    {
        let mut input = header.to_string();
        let mut expected = String::new();
        for _ in 0..20_000 {
            let start = random.u32(..=100_000) >> random.u32(..16);
            let target = random.u32(..=100_000) >> random.u32(..16);
            let decimals = if random.u8(..100) == 0 { ".0" } else { "" };
            write!(input, "{start}{between}{target}{decimals}{ending}").unwrap();
            writeln!(expected, "{}", table.distance(start, target).unwrap().unwrap()).unwrap();
        }
        let mut output = Vec::new();
        Stream::new(table).run(input.as_bytes(), &mut output).unwrap();
        assert!(output == expected.as_bytes(), "{header:?}");
    }
}

/// This is what ties the emulation to the hardware.
#[cfg(target_arch = "x86_64")]
mod beside_hardware {
    use super::*;
    use crate::kernel::permuting::{PermutingRoutine, PermutingVector};
    use crate::kernel::vector::{ByteVector, MOST_LANES, Vector};
    use crate::kernel::{Routine, emulated, x86};

    type Lanes = [u32; MOST_LANES];

    #[derive(Clone, Copy)]
    struct EveryOperation {
        a: Lanes,
        b: Lanes,
        memory: [u8; 300],
    }

    #[derive(Debug, PartialEq)]
    struct Results {
        vectors: Vec<Lanes>,
        byte_mask: u64,
        any: bool,
    }

    impl Routine for EveryOperation {
        type Output = Results;

        fn run<V: Vector>(self, _: V) -> Self::Output {
            unreachable!("both kernels work on bytes")
        }

        #[inline(always)]
        fn run_on_bytes<V: ByteVector>(self, zero: V) -> Self::Output {
            let a = zero.load(&self.a);
            let b = zero.load(&self.b);
            let near = a.and(zero.splat(127));
            let arithmetic =
                [a.add(b), a.sub(b), a.mul(b), a.div(b), a.min(b), a.max(b), a.difference(b)];
            let bits = [
                a.and(b),
                a.or(b),
                a.xor(b),
                a.shl(b),
                a.shr(b),
                a.float_bits(),
                a.greater_than(b),
            ];
            let bytes = [
                a.shuffle(b),
                a.add_bytes(b),
                a.min_bytes(b),
                a.add_halves(b),
                a.min_halves(b),
                a.equal_bytes(b),
                a.zip_low(b),
                a.zip_high(b),
            ];
            let reads = [
                a.gather(&self.memory),
                // Only the low half of each lane is promised.
                near.gather_u16(&self.memory).and(zero.splat(0xFFFF)),
                zero.load_triples(&self.memory),
                zero.load_bytes(&self.memory),
                zero.load_halves(&self.memory, &self.memory[77..]),
                zero.broadcast(self.memory.first_chunk().unwrap()),
            ];
            let vectors = [&arithmetic[..], &bits, &bytes, &reads].concat();
            let vectors = vectors.into_iter().map(V::lanes).collect();
            Results { vectors, byte_mask: a.byte_mask(), any: a.and(b).any() }
        }
    }

    impl PermutingRoutine for EveryOperation {
        type Output = Vec<Lanes>;

        #[inline(always)]
        fn run<V: PermutingVector>(self, zero: V) -> Self::Output {
            let a = zero.load(&self.a);
            let b = zero.load(&self.b);
            let bytes = zero.load_bytes(&self.memory);
            let moved = [bytes.permute(a), bytes.permute_two(a, b), a.shr_from(bytes, b)];
            let sums = [0, 1, 2, 3].map(|index| a.add_byte(bytes, index));
            moved.into_iter().chain(sums).map(V::lanes).collect()
        }
    }

    fn random_routines() -> impl Iterator<Item = EveryOperation> {
        let mut random = Rng::with_seed(512);
        (0..5000).map(move |_| {
            let mut memory = [0; 300];
            random.fill(&mut memory);
            let mut lanes =
                || std::array::from_fn(|_| random.u32(..).unbounded_shr(random.u32(..34)));
            EveryOperation { a: lanes(), b: lanes(), memory }
        })
    }

    #[test]
    fn every_operation_gives_the_bits_of_avx512() {
        if !x86::avx512::is_supported() {
            return eprintln!("skipped: this CPU has no AVX-512");
        }
        for routine in random_routines() {
            assert_eq!(emulated::avx512::run(routine), x86::avx512::run(routine));
        }
    }

    #[test]
    fn every_permute_gives_the_bits_of_avx512() {
        for routine in random_routines() {
            let Some(real) = x86::avx512::vbmi::try_run(routine) else {
                return eprintln!("skipped: this CPU has no byte permutes");
            };
            assert_eq!(emulated::avx512::vbmi::try_run(routine), Some(real));
        }
    }

    #[test]
    fn the_first_eight_lanes_have_the_bits_of_avx2() {
        if !x86::avx2::is_supported() {
            return eprintln!("skipped: this CPU has no AVX2");
        }
        for routine in random_routines() {
            let wide = emulated::avx512::run(routine);
            let narrow = x86::avx2::run(routine);
            for (wide, narrow) in wide.vectors.iter().zip(&narrow.vectors) {
                assert_eq!(wide[..8], narrow[..8]);
            }
            assert_eq!(wide.byte_mask & u64::from(u32::MAX), narrow.byte_mask);
        }
    }
}
