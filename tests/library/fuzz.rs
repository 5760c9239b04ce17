//! Quick, seeded runs of the fuzzer's checks.

use fastrand::Rng;

use crate::common::fixtures::{
    CUTS, CUTS_4, CUTS_ALONE, CUTS_ALONE_4, FIXTURES, GAPS, GAPS_PART, GAPS_STARTS, HUBS,
    HUBS_ONE_WAY, HUBS_WIDE, IDS, LABELS, LABELS_4, MAP,
};
use crate::common::fuzz;

/// Two bytes of settings, then some of `pieces`.
fn soup(random: &mut Rng, pieces: &[&[u8]], most: usize) -> Vec<u8> {
    let mut bytes = vec![random.u8(..), random.u8(..)];
    for _ in 0..random.usize(..most) {
        bytes.extend_from_slice(pieces[random.usize(..pieces.len())]);
    }
    bytes
}

/// The pieces between the bars, and the bar itself, which is a separator too.
fn with_bar(pieces: &str) -> Vec<&[u8]> {
    pieces.split('|').chain(["|", "5|17\n"]).map(str::as_bytes).collect()
}

#[test]
fn table_load_and_queries() {
    let mut random = Rng::with_seed(1);
    let graphs = [
        GAPS,
        GAPS_PART,
        GAPS_STARTS,
        LABELS,
        CUTS,
        CUTS_ALONE,
        IDS,
        MAP,
        LABELS_4,
        CUTS_4,
        CUTS_ALONE_4,
        HUBS,
        HUBS_ONE_WAY,
        HUBS_WIDE,
    ];
    let tables = FIXTURES.iter().map(|fixture| fixture.bytes).chain(graphs);
    for table in tables.cycle().take(10_000) {
        let mut bytes = table.to_vec();
        for _ in 0..1 << random.u8(..7) {
            let at = if random.u8(..20) == 0 {
                random.usize(20..224)
            } else {
                random.usize(128..bytes.len())
            };
            bytes[at] = [0, 1, 2, 0x7F, 0x80, 0xFF, random.u8(..)][random.usize(..7)];
        }
        fuzz::table(&bytes);
    }
}

#[test]
fn move_lists() {
    let pieces = "+1 -1 *2 /3 x + - , , , , :0 : 0 7 16777215 1000000000 é \t \n".split(' ');
    let pieces: Vec<&[u8]> = pieces.map(str::as_bytes).collect();
    let mut random = Rng::with_seed(2);
    (0..100_000).for_each(|_| fuzz::moves(&soup(&mut random, &pieces, 9)));
}

#[test]
fn query_text() {
    let pieces = "5|17|0|000|100001|5 17\n|5,17\r\n|n,k,a\n|k n|e|.|-|,|;| |\t|\"|#|\n|\n|\r|\u{A0}|\u{FEFF}|a|#N/A|,0,1|{\"n\":5,\"k\":17}|[";
    let mut pieces = with_bar(pieces);
    pieces.extend([&b"\xA0"[..], b"\xFF\xFE", b"\xC2"]);
    let mut random = Rng::with_seed(3);
    (0..10_000).for_each(|_| fuzz::text(&soup(&mut random, &pieces, 30)));
    pieces.extend(["Seoul", "Busan", "Seoul,Busan\n", "제주", "from,to\n"].map(str::as_bytes));
    (0..10_000).for_each(|_| fuzz::labelled_text(&soup(&mut random, &pieces, 20)));
    let cells =
        "1,0 3,0\n|1 0 3 0\n|2,0,1,1\n|x1,y1,x2,y2\n|(|)|version 1\n|0\tm\t40\t26\t1\t0\t3\t0\t6\n";
    pieces.extend(cells.split('|').map(str::as_bytes));
    (0..10_000).for_each(|_| fuzz::cell_text(&soup(&mut random, &pieces, 20)));
    pieces.extend(["-7 12\n", "5822714326", "9223372036854775807"].map(str::as_bytes));
    (0..3000).for_each(|_| fuzz::id_text(&soup(&mut random, &pieces, 20)));
    (0..20_000).for_each(|_| fuzz::node_list(&soup(&mut random, &pieces, 6)[1..]));
}

#[test]
fn graph_files() {
    let pieces = "1|2|0|5.5|5822714326|e-9|-1|1 2\n|1,2,3\n|from,to,w,name\n|u v|type|oneway|reverse_cost|cost|both|a|e|sp|\
                  ,|;| |\t|\"|#|%|\n|\n|\r|\u{FEFF}|{|}|'w': |\"w\":|coordinate real symmetric\n2 2 1\n|\
                  1\nwidth 2\nmap\n|.|.#\n";
    let pieces = with_bar(pieces);
    let mut random = Rng::with_seed(4);
    for (_, signature) in fuzz::GRAPH_SIGNATURES {
        let rounds = if signature.is_empty() { 20_000 } else { 3000 };
        (0..rounds).for_each(|_| fuzz::graph(signature, &soup(&mut random, &pieces, 12)));
    }
}
