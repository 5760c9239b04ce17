//! Rules, presets, kernels and limits.

use hideseek::{Kernel, Layout, Move, Preset, Rules, Table, UNREACHABLE, classic, limits};

#[test]
fn constants() {
    const CLASSIC: &Table = classic();
    const RULES: &Rules = CLASSIC.rules();
    const FACTS: (u32, u32, usize, u32) =
        (RULES.min(), RULES.max(), RULES.positions(), RULES.moves()[2].cost());
    const LAYOUT: Layout = CLASSIC.layout();
    const NAME: &str = Kernel::Avx2.name();
    const _: u32 = CLASSIC.format_version();
    assert_eq!((FACTS, NAME, UNREACHABLE), ((0, 100_000, 100_001, 1), "avx2", u32::MAX));
    assert!(matches!(LAYOUT, Layout::Band { folded: true, bands: 17, .. }));

    let numbers: [u32; 3] = [limits::POSITION, limits::COST, limits::DISTANCE];
    let sizes: [u64; 2] = [limits::BAND_TABLE_BYTES, limits::DENSE_TABLE_BYTES];
    let counts: [usize; 3] = [limits::MOVES, limits::LINE_BYTES, limits::THREADS];
    assert!(numbers.iter().zip([16_777_215, 1_000_000_000, u32::MAX - 2]).all(|(&a, b)| a >= b));
    assert!(sizes.iter().zip([4 << 30, 64 << 30]).all(|(&a, b)| a >= b));
    assert!(counts.iter().zip([32, 65_536, 256]).all(|(&a, b)| a >= b));
}

#[test]
fn rules_and_presets() {
    let rules = Rules::new("+1, x2:0,/3:5,*10-1", 2..=99).unwrap();
    assert_eq!(rules.to_string(), "+1,*2:0,/3:5,*10-1 on 2..=99");
    let third: Move = rules.moves()[2];
    assert_eq!((third.apply(12), third.apply(13), third.cost()), (Some(4), None, 5));
    assert_eq!(format!("{third} {third:#}"), "/3 /3:5");
    assert!(Rules::new("+1,+1:2", 0..=9).is_err() && Rules::preset("nope").is_err());
    assert!(Rules::new("+1", 0..=limits::POSITION).is_ok());

    let Preset { name, problems, moves, min, max, .. } = Preset::ALL[0];
    assert_eq!((name, problems[0], moves), ("classic", ("Baekjoon", "1697"), "+1,-1,*2"));
    assert_eq!(Rules::preset("1697"), Rules::new(moves, min..=max));
    for name in ["free-teleport", "two-buttons", "add-or-double", "divide", "520b", "3278"] {
        assert!(Rules::preset(name).is_ok());
    }
}

#[test]
fn limits_do_not_shrink() {
    let counts: [usize; 4] =
        [limits::VISITED_POSITIONS, limits::SEARCHED_POSITIONS, limits::EDGES, limits::NAME_BYTES];
    assert!(counts.iter().zip([1 << 24, 1 << 22, 1 << 24, 64]).all(|(&now, then)| now >= then));
    const { assert!(limits::GATE >= 1024 && limits::LABEL_BYTES >= 255) };
    let pairs: [u64; 2] = [limits::SEARCHED_PAIRS, limits::SAMPLED_PAIRS];
    assert!(pairs.iter().zip([1 << 42, 1 << 30]).all(|(&now, then)| now >= then));
    assert!(Rules::new("*4294967293", 0..=4_294_967_293).is_ok());
}

#[test]
fn kernels() {
    for (kernel, name) in [(Kernel::Neon, "neon"), (Kernel::Simd128, "simd128")] {
        assert!(Kernel::ALL.contains(&kernel));
        assert_eq!(kernel.name(), name);
        assert_eq!(classic().with_kernel(kernel).is_some(), kernel.is_supported());
    }
}
