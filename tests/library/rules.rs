//! Move lists, presets, and what particular rules give.

use hideseek::{GenerateError, Generator, Layout, Preset, Rules, Verifier, limits};

use crate::common::reference::Puzzle;
use crate::common::{as_cell, table};

#[test]
fn every_form_of_move_parses() {
    let rules = Rules::new(" -1, +7:0,x2, X3:5,/4,*10+1,*5-2:9,*1+3,*1", 0..=9).unwrap();
    assert_eq!(rules.to_string(), "-1,+7:0,*2,*3:5,/4,*10+1,*5-2:9,+3,+0 on 0..=9");
}

#[test]
fn a_bad_move_is_named() {
    for (list, expected) in [
        ("", r#"move 1, "": it is empty"#),
        ("+1,,*2", r#"move 2, "": it is empty"#),
        ("+1,", r#"move 2, "": it is empty"#),
        ("+1,2", r#"move 2, "2": expected +a"#),
        ("+1 -1", r#"move 1, "+1 -1": expected +a"#),
        ("*-2", r#"move 1, "*-2": expected +a"#),
        ("/2+1", r#"move 1, "/2+1": expected +a"#),
        ("++1", r#"move 1, "++1": expected +a"#),
        ("×2", r#"move 1, "×2": expected +a"#),
        ("*2:-1", r#"move 1, "*2:-1": a cost is a whole number"#),
        ("*2:1.5", r#"move 1, "*2:1.5": a cost is a whole number"#),
        ("+1,/0", r#"move 2, "/0": cannot multiply or divide by 0"#),
        ("*0+1", r#"move 1, "*0+1": cannot multiply or divide by 0"#),
        ("+1,*2,x2:3", r#"move 3, "x2:3": it repeats move 2"#),
        ("-99999999999999999999", "the limit for a number in a move is 4294967293"),
        (&"é".repeat(99), "éé\"...: expected +a"),
    ] {
        let message = Rules::new(list, 0..=9).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn presets_go_by_name_or_number() {
    for (names, expected) in [
        (&["classic", "1697", "3278", "12851", "13913"][..], "+1,-1,*2 on 0..=100000"),
        (&["free-teleport", "13549"], "+1,-1,*2:0 on 0..=100000"),
        (&["two-buttons", "520B", "520b"], "-1,*2 on 1..=20000"),
        (&["add-or-double", "25418"], "+1,*2 on 1..=1000000"),
        (&["divide", "2998"], "+1,-1,/5,/11 on 1..=20000"),
    ] {
        names
            .iter()
            .for_each(|name| assert_eq!(Rules::preset(name).unwrap().to_string(), expected));
    }
    assert!(Rules::preset("nope").unwrap_err().to_string().contains("classic, free-teleport"));
}

#[test]
fn rows_of_every_preset_equal_the_reference() {
    for &Preset { name, moves, min, max, .. } in Preset::ALL {
        let (table, graph) = (table(moves, min, max), Puzzle::new(moves, min, max).graph());
        let mut row = vec![0; table.rules().positions()];
        for start in [min, 7, max / 3, max] {
            table.row_into(start, &mut row).unwrap();
            assert!(
                row.iter().copied().eq(graph.distances_from(start).into_iter().map(as_cell)),
                "{name}"
            );
        }
        if max <= 20_000 {
            assert!(Verifier::new(&table).verify().is_ok(), "{name}");
        }
    }
}

#[test]
fn the_layout_follows_the_rules_and_the_width_follows_the_data() {
    let layout = |moves: &str, max: u32| table(moves, 0, max).layout();
    assert!(matches!(layout("+1,-1,*2", 200), Layout::Band { folded: true, value_bits: 8, .. }));
    assert!(matches!(layout("+1,-1,*2", 199), Layout::Band { by_digits: true, .. }));
    assert!(matches!(layout("+1,-1,*2:300", 9999), Layout::Band { value_bits: 16, .. }));
    assert!(matches!(layout("-1:99999,/2,/3", 99), Layout::Band { value_bits: 32, .. }));
    for moves in ["+2,-1", "+1,*10+1", "+1,*2,/2", "*2,*3"] {
        assert!(matches!(layout(moves, 20), Layout::Dense { .. }), "{moves}");
        assert!(matches!(layout(moves, 3000), Layout::Tiles { .. }), "{moves}");
    }
    assert!(matches!(layout("+2", 12), Layout::Dense { value_bits: 3, .. }));
    assert!(matches!(layout("+2", 14), Layout::Dense { value_bits: 4, .. }));
}

#[test]
fn counts_are_exact_however_large_and_may_be_infinite() {
    // Fibonacci number 201.
    let count = table("+1,+2:2", 0, 200).count(0, 200).unwrap();
    assert_eq!((count.to_u64(), count.is_infinite()), (None, false));
    assert_eq!(count.to_string(), "453973694165307953197296969697410619233826");

    let free = table("+1:0,-1:0,*2", 0, 100_000);
    assert!(free.count(3, 100_000).unwrap().is_infinite());
    assert_eq!(free.path(100_000, 3).unwrap().unwrap().count(), 99_997);
}

#[test]
fn the_range_that_a_refusal_suggests_fits() {
    for moves in ["+1,-1,*2:9", "+1,-1,*2,*3", "+2,-3", "/2,*3+1", "+5:70000,*2,*3"] {
        for max_size in [900, 5000, 30_000] {
            let generate = |max: u32| {
                Generator::new(Rules::new(moves, 0..=max).unwrap()).max_size(max_size).generate()
            };
            let Err(GenerateError::TooLarge { estimate, fitting_max: Some(max), .. }) =
                generate(99_999)
            else {
                panic!("{moves} was not refused");
            };
            let size = generate(max).unwrap().as_bytes().len() as u64;
            assert!(estimate > max_size && size <= max_size && max > 9, "{moves}: {max} {size}");
        }
    }
}

#[test]
fn only_distances_inside_a_part_need_fit() {
    let generator = || Generator::new(Rules::new("+1:1000000000", 0..=5).unwrap());
    assert!(matches!(
        generator().starts(0..=1).generate(),
        Err(GenerateError::DistanceTooLong { start: 0, target: 5, .. })
    ));
    assert_eq!(
        generator().starts(1..=5).generate().unwrap().distance(1, 5),
        Ok(Some(4_000_000_000))
    );
    assert_eq!(
        generator().targets(4..=4).generate().unwrap().distance(0, 4),
        Ok(Some(4_000_000_000))
    );
    assert!(matches!(generator().starts(3..=6).generate(), Err(GenerateError::BadPart { .. })));
}

#[test]
fn one_line_of_a_million_positions() {
    let generator = || Generator::new(Rules::new("+1,-1,*2,-10", 1..=1_000_000).unwrap());
    let (row, column) = (generator().starts(101..=101), generator().targets(130_123..=130_123));
    for table in [row, column].map(|part| part.generate().unwrap()) {
        assert_eq!(
            table.path(101, 130_123).unwrap().map(|path| (path.distance(), path.count())),
            Some((20, 20))
        );
    }
}

#[test]
fn generation_can_be_cancelled() {
    for moves in ["+1,-1,*2", "+1,*2,*3", "+2,-1"] {
        let generator = Generator::new(Rules::new(moves, 0..=100_000).unwrap()).cancel_if(|| true);
        assert_eq!(generator.generate().unwrap_err(), GenerateError::Cancelled);
    }
}

#[test]
fn the_longest_distance_is_kept_and_one_more_is_refused() {
    let steps =
        |cost: u32| Generator::new(Rules::new(&format!("+1:{cost}"), 0..=9241).unwrap()).generate();
    assert_eq!(steps(464_773).unwrap().distance(0, 9241), Ok(Some(limits::DISTANCE)));
    assert!(matches!(steps(464_774), Err(GenerateError::DistanceTooLong { .. })));
}

#[test]
fn a_panic_in_a_callback_reaches_the_caller_instead_of_hanging() {
    let generate = || {
        Generator::new(Rules::preset("classic").unwrap())
            .threads(4)
            .progress(|_, _| panic!())
            .generate()
    };
    assert!(std::panic::catch_unwind(generate).is_err());
}
