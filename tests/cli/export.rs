//! Exported headers, compiled into one program and compared with the library.
//!
//! `HIDESEEK_CC` replaces the compiler and its language flags, and `HIDESEEK_RUNNER` goes before the
//! program, so that the same test serves C++, sanitizers and other processors.

use std::fmt::Write;
use std::{env, fs};

use fastrand::Rng;
use hideseek::{Edge, Edges, Generator, LayoutKind, QueryError, Rules, Table, limits};

use super::sandbox::Sandbox;
use crate::common::random::{DigitRules, any_part, any_puzzle, band_puzzle};
use crate::common::{rules, table};

const WARNINGS: &str = "-Wall -Wextra -Wconversion -Wshadow -pedantic -Werror";

fn fixtures() -> Vec<Table<'static>> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "hst"));
    paths.sort();
    paths.into_iter().map(|path| Table::read(path).unwrap()).collect()
}

fn random_rules(seed: u64) -> Table<'static> {
    let random = &mut Rng::with_seed(seed);
    if seed.is_multiple_of(4) {
        return table(
            &DigitRules::new(random, 70_000).moves(),
            random.u32(..2),
            random.u32(2..3000),
        );
    }
    let puzzle = if seed % 4 == 1 { any_puzzle(random, 700) } else { band_puzzle(random, 300) };
    let generator = any_part(Generator::new(rules(&puzzle)), puzzle.min..=puzzle.max, random);
    let generator = if seed % 8 == 1 { generator.layout(LayoutKind::Tiles) } else { generator };
    generator.generate().unwrap()
}

/// Nodes near each other in number are joined, so that the graph has small cuts.
fn random_graph(seed: u64) -> Table<'static> {
    let random = &mut Rng::with_seed(seed);
    let nodes = random.u32(2..300);
    let spacing = [1, 1, 40, 9_000_000][random.usize(..4)];
    let lowest = random.u32(..1000);
    let highest = lowest + (nodes + 5) * spacing;
    let dearest = [1, 3, 1000, 10_000_000][random.usize(..4)];
    let is_undirected = random.bool();
    let mut edges = Edges::new(lowest..=highest).unwrap();
    for _ in 0..2 * nodes {
        let near = random.u32(..nodes);
        let from = lowest + near * spacing;
        let to = lowest + (near + random.u32(..6)).saturating_sub(2) * spacing;
        let edge = Edge::to(to).cost(random.u32(..=dearest));
        if is_undirected { edges.add_both_ways(from, edge) } else { edges.add(from, edge) }
            .unwrap();
    }
    let generator = Generator::listed(&edges);
    let generator = match seed % 5 {
        0 => generator.layout(LayoutKind::Tiles),
        1 => generator.targets(lowest..=highest - 3 * spacing),
        2 => generator.layout(LayoutKind::Hubs),
        _ => generator.layout(LayoutKind::Cuts),
    };
    generator.generate().unwrap()
}

/// The ends of the table's spans, what lies just outside them, and some of its positions.
fn some_ends(table: &Table, random: &mut Rng) -> Vec<u32> {
    let (min, max) = (table.rules().min(), table.rules().max());
    let mut ends = vec![0, 1, u32::MAX];
    for span in [table.starts(), table.targets()] {
        let (first, last) = span.clone().into_inner();
        ends.extend([first.wrapping_sub(1), first, last.saturating_sub(1), last, last + 1]);
        ends.extend((0..4).map(|_| random.u32(span.clone())));
    }
    match table.nodes_among(min..=max) {
        Some(nodes) => ends.extend(random.choose_multiple(nodes, 30)),
        None => ends
            .extend((0..30).map(|index| min + (random.u32(..=max - min) >> (index % 15 / 3 * 3)))),
    }
    ends
}

fn as_in_c(answer: Result<Option<u32>, QueryError>) -> i64 {
    answer.map_or(-2, |found| found.map_or(-1, i64::from))
}

#[test]
fn every_header_gives_the_distances_and_next_moves_of_the_library() {
    let mut tables = fixtures();
    assert!(tables.len() >= 18);
    tables.push(Table::from_bytes(hideseek::classic().as_bytes()).unwrap());
    tables.push(table("-1,/3", 0, limits::POSITION));
    tables.push(table("+1,-1", 5, limits::POSITION));
    for max in [2, 511, 512, 131_071, 131_072, limits::POSITION] {
        tables.extend([table("+1,-1,*2", max % 3 % 2, max), table("+1,-1,/2:0", 0, max / 2 + 1)]);
    }
    let far = Rules::new("*4294967293+1,+4294967290,-4294967292,+1", 0..=9).unwrap();
    tables.push(Generator::new(far).generate().unwrap());
    tables.extend((0..80).map(random_rules));
    tables.extend((0..40).map(random_graph));

    let sandbox = Sandbox::new();
    let random = &mut Rng::with_seed(0);
    let mut includes = String::new();
    let mut functions = String::new();
    let mut questions = String::new();
    let mut expected = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        sandbox.write("table.hst", table.as_bytes());
        sandbox.run(&format!("export --table table.hst --output t{index}.h")).ends(0, &[]);
        writeln!(includes, "#include \"t{index}.h\"\n#include \"t{index}.h\"").unwrap();
        let next = if table.has_moves() { format!("t{index}_next") } else { "no_next".into() };
        writeln!(functions, "{{t{index}_distance, {next}}},").unwrap();
        let ends = some_ends(table, random);
        for (n, k) in ends.iter().flat_map(|&n| ends.iter().map(move |&k| (n, k))) {
            writeln!(questions, "{index} {n} {k}").unwrap();
            let distance = as_in_c(table.distance(n, k));
            let next = as_in_c(table.next_step(n, k).map(|step| step.map(|step| step.position)));
            expected.push(format!("{index} {n} {k}: {distance} {next}"));
        }
    }
    sandbox.write("includes.h", includes);
    sandbox.write("functions.h", functions);
    sandbox.write("questions", questions);
    sandbox.write("ask.c", include_str!("../export/ask.c"));

    let compiler = env::var("HIDESEEK_CC").unwrap_or("cc -std=c99 -O1".into());
    let runner = env::var("HIDESEEK_RUNNER").unwrap_or_default();
    let script = format!("{compiler} {WARNINGS} ask.c -o ask && {runner} ./ask <questions");
    let found = sandbox.shell(&script).success();
    assert_eq!(found.lines().count(), expected.len());
    for (found, expected) in found.lines().zip(expected) {
        let index: usize = found.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(found, expected, "{:?}", tables[index]);
    }
}

#[test]
fn the_classic_header_is_small_and_says_what_it_holds() {
    let sandbox = Sandbox::new();
    sandbox.run("export --output classic.h").success();
    let header = String::from_utf8(sandbox.read("classic.h")).unwrap();
    assert!(header.len() <= 15_000, "{} bytes", header.len());
    assert!(header.starts_with("// Distances for +1,-1,*2 on 0..=100000.\n"));
    assert!(header.contains("`hideseek export --output classic.h`"));
    let includes: Vec<&str> = header.lines().filter(|line| line.starts_with("#include")).collect();
    assert_eq!(includes, ["#include <stddef.h>", "#include <stdint.h>"]);
    let piped = sandbox.run("export --preset 520B --output - --name buttons").success();
    assert!(piped.contains("buttons_next(") && piped.contains("-1,*2 on 1..=20000"));
}

#[test]
fn text_in_the_command_stays_within_its_comment() {
    let sandbox = Sandbox::new();
    let script = r#"
        set -e
        for file in $'a\n#error' $'b\r#error' 'c\' '@words@ NAME_ ??' $'\u202e길 \xff'; do
            "$HIDESEEK" export --name t --output "$file"
            cat "$file" - <<<'int main(void) { return (int)t_distance(5, 17) - 4; }' >all.c
            cc -std=c99 -Wall -Werror all.c && ./a.out
            sed -n 2,3p all.c
        done
        mkdir 'x*' && "$HIDESEEK" export --output 'x*/t.h' && cc -std=c99 -Wall -Werror -fsyntax-only 'x*/t.h'"#;
    let shown = sandbox.shell(script).success();
    assert!(shown.is_ascii() && shown.lines().all(|line| line.starts_with("//")), "{shown}");
    assert!(shown.contains("'@words@ NAME_ ??'`."), "{shown}");
}

#[test]
fn two_tables_under_one_name_do_not_compile_together() {
    let sandbox = Sandbox::new();
    sandbox.run("export --output a.h --name same").success();
    sandbox.run("export --output b.h --name same --preset 13549").success();
    sandbox.shell("cat a.h b.h | cc -fsyntax-only -x c -").ends(1, &["redefinition"]);
}

#[test]
fn a_labelled_table_says_that_it_goes_by_position() {
    let sandbox = Sandbox::new();
    sandbox.write("labels.hst", crate::common::fixtures::LABELS);
    let exported = sandbox.run("export --table labels.hst --output - --name roads");
    assert!(exported.ends(0, &["works with positions"]).text().contains("works with positions"));
}

#[test]
fn bad_names_and_tables_are_refused_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    for name in ["2d", "my-map", "길", "a*/", "a;b"] {
        sandbox.run(&format!("export --output t.h --name {name}")).misused(&[name, "C identifier"]);
    }
    sandbox.run("export --output t.h --name=").misused(&["C identifier"]);
    sandbox.run("export --output my-map.h").misused(&["my-map", "--name"]);
    sandbox.run("export --output -").misused(&["--name"]);
    let large = "--moves +1,-1,*2,*3,*5 --max 50000";
    sandbox.run(&format!("export {large} --output t.h")).fails(&["16 MiB", "C library"]);
    assert_eq!(sandbox.files(), [""; 0]);

    sandbox.run(&format!("generate {large} --output large.hst")).success();
    sandbox.run("export --table large.hst --output t.h").fails(&["large.hst", "16 MiB"]);
    sandbox.run("export --table large.hst --output large.hst").misused(&["the table itself"]);
    let mut damaged = hideseek::classic().as_bytes().to_vec();
    damaged[600] ^= 1;
    sandbox.write("damaged.hst", damaged);
    sandbox.run("export --table damaged.hst --no-checksum --output t.h").fails(&["damaged"]);
    assert_eq!(sandbox.files(), ["damaged.hst", "large.hst"]);
}
