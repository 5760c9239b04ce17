//! Costs with fractions, against Dijkstra's search over exact whole numbers.

use fastrand::Rng;
use hideseek::stream::{Comma, GraphReader, OutputFormat, Question, Stream};
use hideseek::{GenerateError, Generator, Table};

use crate::common::compare::check_distances;
use crate::common::format_reader::Reader;
use crate::common::random::cases;
use crate::common::reference::{Edge, Graph};

fn table_of(mut reader: GraphReader, file: &str) -> Result<Table<'static>, GenerateError> {
    Generator::listed(&reader.read(file.as_bytes()).unwrap().edges).generate()
}

fn answers(stream: Stream, pairs: &str) -> String {
    let mut output = Vec::new();
    stream.run(pairs.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

/// The costs of the random graphs are whole numbers with so many decimals.
const WRITTEN: u32 = 8;

/// The rule of the manual, in whole numbers.
fn default_decimals(costs: &[u64]) -> u32 {
    let mut positive: Vec<u64> = costs.iter().copied().filter(|&cost| cost > 0).collect();
    positive.sort_unstable();
    let Some(median) = positive.get(positive.len().saturating_sub(1) / 2) else { return 0 };
    let holds_all =
        |decimals: &u32| costs.iter().all(|cost| cost % 10_u64.pow(WRITTEN - decimals) == 0);
    let exact = (0..=WRITTEN).find(holds_all).unwrap();
    exact.min((WRITTEN + 4).saturating_sub(median.ilog10()))
}

#[test]
fn random_fractions_agree_with_dijkstra() {
    for seed in cases(300) {
        let mut random = Rng::with_seed(seed);
        let nodes = random.u32(2..40);
        let step = 10_u64.pow(random.u32(..=WRITTEN));
        let highest = 10_u64.pow(random.u32(7..13));
        let costs: Vec<u64> = (0..3 * nodes).map(|_| random.u64(..highest) / step * step).collect();
        let ends: Vec<[u32; 2]> =
            costs.iter().map(|_| [(); 2].map(|()| random.u32(..nodes))).collect();
        let one = 10_u64.pow(WRITTEN);
        let row = |([from, to], cost): (&[u32; 2], &u64)| {
            format!("{from},{to},{}.{:08}\n", cost / one, cost % one)
        };
        let file =
            "from,to,cost\n".to_string() + &ends.iter().zip(&costs).map(row).collect::<String>();
        let asked = (seed % 3 == 0).then(|| random.u32(..4));
        let reader =
            asked.into_iter().fold(GraphReader::new().range(0..nodes), GraphReader::decimals);
        let table = table_of(reader, &file).unwrap();

        let decimals = asked.unwrap_or(default_decimals(&costs));
        assert_eq!(table.decimals(), decimals, "seed {seed}");
        let unit = 10_u64.pow(WRITTEN - decimals);
        let kept = |cost: u64| ((cost + unit / 2) / unit).max(cost.min(1));
        let edge = |(&[from, to], &cost): (&[u32; 2], &u64)| {
            (from, Edge { name: String::new(), to, cost: kept(cost) })
        };
        let graph = Graph::listed(0, nodes - 1, ends.iter().zip(&costs).map(edge));
        check_distances(&graph, &table);
        let rounding = costs
            .iter()
            .map(|&cost| (1000 * cost.abs_diff(kept(cost) * unit)).div_ceil(unit))
            .max();
        assert_eq!(
            Reader::new(table.as_bytes()).unwrap().units(),
            [decimals.into(), 1, rounding.unwrap()]
        );

        let pairs: String = (0..nodes).map(|target| format!("0 {target}\n")).collect();
        let printed = answers(Stream::new(&table), &pairs);
        for (line, distance) in printed.lines().zip(graph.distances_from(0)) {
            let fraction = line.split_once('.').map_or("", |(_, fraction)| fraction);
            assert_eq!(line.replace('.', "").parse().ok(), distance, "seed {seed}");
            assert!(distance.is_none() || fraction.len() == decimals as usize, "{line}");
        }
    }
}

#[test]
fn the_default_decimals_follow_the_costs() {
    for (costs, distance, rounding) in [
        ("2 3.0", "5", "0"),
        ("0.1 0.2", "0.3", "0"),
        ("0.30000000000000004 1", "1.3", "0"),
        ("140.25 1e-1", "140.35", "0"),
        ("19.734336 52.10004 60", "131.834", "0.000336"),
        ("1234567.5 7654321.25", "8888889", "0.5"),
        ("0.000000001 500.5 600", "1100.51", "0.01"),
        ("1.5e-12 2.25e-12", "0.00000000000375", "0"),
        ("0.5 0.25 200000000", "200000002", "0.75"),
    ] {
        let costs: Vec<&str> = costs.split(' ').collect();
        let file: String = costs
            .iter()
            .zip(10..)
            .map(|(cost, from)| format!("{from} {} {cost}\n", from + 1))
            .collect();
        let table = table_of(GraphReader::new(), &file).unwrap();
        assert_eq!(
            answers(Stream::new(&table), &format!("10 {}", 10 + costs.len())).trim(),
            distance
        );
        assert_eq!(table.rounding().to_string(), rounding, "{costs:?}");
    }
    let repeats = "%%MatrixMarket matrix coordinate real general\n3 3 3\n1 2 0.1\n2 3 4\n1 2 0.2\n";
    assert_eq!(
        answers(Stream::new(&table_of(GraphReader::new(), repeats).unwrap()), "1 3"),
        "4.3\n"
    );
}

#[test]
fn decimals_give_way_until_the_distances_fit() {
    // The short moves make the median, and the long ones a distance of 6,000,000.24.
    let short: String = (0..9).map(|from| format!("{from} {} 1.0001\n", from + 1)).collect();
    let long = |cost: &str| {
        (100..106).map(|from| format!("{from} {} {cost}\n", from + 1)).collect::<String>()
    };
    let table =
        table_of(GraphReader::new().undirected(true), &(short.clone() + &long("1000000.0")))
            .unwrap();
    assert_eq!((table.decimals(), table.distance(106, 100)), (2, Ok(Some(600_000_000))));
    let file = short + &long("90000.0449");
    let table = table_of(GraphReader::new().undirected(true), &file).unwrap();
    assert_eq!((table.decimals(), table.distance(106, 100)), (3, Ok(Some(540_000_270))));
    assert_eq!(table.rounding().to_string(), "0.0001");

    let is_too_long = |result| matches!(result, Err(GenerateError::DistanceTooLong { .. }));
    assert!(is_too_long(table_of(GraphReader::new().decimals(4), &file)));
    assert!(is_too_long(table_of(GraphReader::new(), &long("900000000.5"))));
}

#[test]
fn every_format_has_the_units_but_the_binary_one() {
    let table = table_of(GraphReader::new(), "1 2 140.2\n2 3 0.05\n").unwrap();
    let stream = |format| Stream::new(&table).output_format(format);
    assert_eq!(
        answers(stream(OutputFormat::Csv), "1 3\n3 1\n1 2"),
        "n,k,distance\n1,3,140.25\n3,1,\n1,2,140.20\n"
    );
    assert_eq!(answers(stream(OutputFormat::Json), "2 3"), "{\"n\":2,\"k\":3,\"distance\":0.05}\n");
    assert_eq!(answers(stream(OutputFormat::U32Le), "2 3").as_bytes(), [5, 0, 0, 0]);
    let steps = stream(OutputFormat::Steps).question(Question::Path);
    assert_eq!(answers(steps, "1 3"), "1->2\t2\t140.20\n2->3\t3\t140.25\n\n");
    assert_eq!(
        answers(Stream::new(&table).append(true).comma(Comma::Decimal), "1;3\n"),
        "1;3;140,25\n"
    );
}
