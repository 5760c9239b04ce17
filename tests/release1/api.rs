//! Every public item, used as a program written against release 1 would.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::ErrorKind;
use std::iter::FusedIterator;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hideseek::stream::{BadRow, InputFormat, OutputFormat, Question, Stream, StreamError};
use hideseek::{
    FileError, GenerateError, Generator, Kernel, Layout, LoadError, Move, Path, Preset, QueryError,
    RouteCount, Rules, RulesError, Step, Table, UNREACHABLE, Verifier, VerifyError, classic,
    limits,
};

static OLD: &Table = hideseek::include_table!("../fixtures/v1-doubling.hst");
const OLD_PATH: &str = "tests/fixtures/v1-doubling.hst";

macro_rules! implements {
    ($($type:ty),+: $bounds:tt) => { $(implements!(@ $type: $bounds);)+ };
    (@ $type:ty: [$($bounds:tt)+]) => {
        const _: () = {
            const fn check<T: Debug + Send + Sync + Unpin + $($bounds)+>() {}
            check::<$type>()
        };
    };
}

implements!(Rules, Move, Kernel: [Copy + Eq + Hash + Display + UnwindSafe]);
implements!(Layout: [Copy + Eq + Display]);
implements!(Preset, Step: [Copy + Eq]);
implements!(Question, InputFormat, OutputFormat: [Copy + Eq + Default]);
implements!(LoadError, QueryError, GenerateError, VerifyError: [Copy + Eq + Error]);
implements!(RulesError, BadRow: [Clone + Eq + Error]);
implements!(FileError, StreamError: [Error]);
implements!(RouteCount: [Clone + Eq + Display]);
implements!(Table<'static>: [UnwindSafe + RefUnwindSafe]);
implements!(Path<'static>: [Clone + FusedIterator<Item = Result<Step, QueryError>> + UnwindSafe]);
implements!(Generator<'static>, Verifier<'static>, Stream<'static>: [Sized]);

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
fn lookups() {
    assert_eq!(Kernel::ALL[..3], [Kernel::Portable, Kernel::Avx2, Kernel::Avx512]);
    assert!(Kernel::best().is_supported() && classic().kernel() == Kernel::best());
    let table = classic().with_kernel(Kernel::Portable).unwrap();
    assert_eq!(table.kernel().to_string(), "portable");
    assert_eq!(table.distance(5, 17), Ok(Some(4)));
    let (mut out, mut line) = ([0; 2], vec![0; 100_001]);
    table.distances_into(&[5, 0], &[17, 100_000], &mut out).unwrap();
    table.row_into(5, &mut line).unwrap();
    assert_eq!((out, line[17]), ([4, 22], 4));
    table.column_into(5, &mut line).unwrap();
    assert_eq!(line[17], 12);
    assert!(matches!(
        table.distances_into(&[5, 5], &[17, 100_001], &mut out),
        Err(QueryError::OutOfRange {
            position: 100_001_u32,
            is_target: true,
            index: Some(1_usize),
            min: 0_u32,
            max: 100_000_u32,
            ..
        })
    ));
    assert!(matches!(
        table.row_into(5, &mut out),
        Err(QueryError::WrongLength { slice: "out", expected: 100_001_usize, found: 2_usize, .. })
    ));
}

#[test]
fn routes() {
    let path: Path = classic().path(5, 17).unwrap().unwrap();
    assert_eq!(path.distance(), 4);
    let step = |step: Result<Step, _>| step.map(|Step { by, position, .. }| (by.cost(), position));
    assert_eq!(path.map(step).collect::<Vec<_>>(), [4, 8, 16, 17].map(|to| Ok((1, to))));
    let count = classic().count(0, 100_000).unwrap();
    assert_eq!((count.to_u64(), count.is_infinite()), (Some(8), false));
    assert_eq!((count.to_string(), count.to_le_bytes()), ("8".into(), Some(vec![8])));

    let mut nonsense = include_bytes!("../fixtures/v1-dense.hst").to_vec();
    nonsense[128..].fill(0x11);
    let table = Table::from_bytes_skipping_checksum(&nonsense).unwrap();
    assert!(matches!(table.layout(), Layout::Dense { value_bits: 1_u32.., .. }));
    assert!(matches!(
        table.count(5, 17),
        Err(QueryError::Inconsistent { position: 1_u32.., target: 17_u32, .. })
    ));
    assert!(matches!(
        Verifier::new(&table).verify(),
        Err(VerifyError::WrongDistance {
            start: 1_u32,
            target: 1_u32,
            expected: Some(0_u64),
            found: Some(1_u32..),
            ..
        })
    ));
}

#[test]
#[allow(unsafe_code)]
fn opening() {
    let bytes = OLD.as_bytes();
    // SAFETY: nothing writes to the fixture.
    let mapped = unsafe { [Table::map(OLD_PATH), Table::map_skipping_checksum(OLD_PATH)] };
    let others = [Table::read(OLD_PATH).unwrap(), Table::from_vec(bytes.to_vec()).unwrap()];
    for table in mapped.map(Result::unwrap).iter().chain(&others) {
        assert_eq!((table.distance(5, 17), table.format_version()), (Ok(Some(4)), 1));
        assert!(matches!(
            table.layout(),
            Layout::Band { bands: 6_u32, folded: true, value_bits: 8_u32, .. }
        ));
    }
    let load = |bytes: &[u8]| Table::from_bytes(bytes).unwrap_err();
    let changed = |at: usize, to: u8| [&bytes[..at], &[to], &bytes[at + 1..]].concat();
    assert_eq!((load(b""), load(b"n,k")), (LoadError::Empty, LoadError::NotATable));
    assert_eq!(load(&changed(140, 99)), LoadError::Checksum);
    assert!(matches!(load(&changed(8, 0)), LoadError::Malformed { part, .. } if !part.is_empty()));
    assert!(matches!(
        load(&changed(8, 200)),
        LoadError::NewerVersion { found: 200_u32, supported: 1_u32.., .. }
    ));
    assert!(matches!(
        load(&bytes[..99]),
        LoadError::Truncated { expected: Some(100_u64..), found: 99_u64, .. }
    ));
    assert!(matches!(
        load(&[bytes, b"x"].concat()),
        LoadError::Extended { expected, found, .. } if found == expected + 1_u64
    ));
    assert!(matches!(
        Table::read("missing.hst"),
        Err(FileError::Io { path, error, .. })
            if path.ends_with("missing.hst") && error.kind() == ErrorKind::NotFound
    ));
    assert!(matches!(
        Table::read("Cargo.toml"),
        Err(FileError::Load { path, error: LoadError::NotATable, .. }) if path.is_file()
    ));
}

#[test]
fn generating_saving_and_verifying() {
    let generator = |moves: &str, max: u32| Generator::new(Rules::new(moves, 0..=max).unwrap());
    let calls = AtomicU64::new(0);
    let report = |done: u64, total: u64| _ = calls.fetch_add(u64::from(done <= total), Relaxed);
    let table: Table<'static> =
        generator("+2,-3", 99).threads(2).max_size(1 << 20).progress(report).generate().unwrap();
    assert!(table.distance(0, 1) == Ok(Some(3)) && calls.swap(0, Relaxed) > 0);
    assert_eq!(Verifier::new(&table).threads(2).progress(report).verify(), Ok(10_000_u64));
    assert!(calls.load(Relaxed) > 0);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.hst");
    assert_eq!(table.save_unless(&path, || true).unwrap_err().kind(), ErrorKind::Interrupted);
    assert!(!path.exists());
    table.save(&path).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), table.as_bytes());

    assert!(matches!(
        generator("+1,-1,*2,*3", 99_999).max_size(50_000).generate(),
        Err(GenerateError::TooLarge {
            estimate: 50_001_u64..,
            allowed: 50_000_u64,
            within_limit: true,
            fitting_max: Some(1_u32..),
            ..
        })
    ));
    let error = generator("+1:1000000000", 5).generate().unwrap_err();
    assert!(matches!(error, GenerateError::DistanceTooLong { start: 0_u32, target: 5_u32, .. }));
    assert!(!matches!(error, GenerateError::OutOfMemory { bytes: 0_u64.., .. }));
    assert!(matches!(
        generator("+1", 5).threads(1 << 20).generate(),
        Err(GenerateError::TooManyThreads { threads: 1_usize.., .. })
    ));
    assert!(matches!(
        Verifier::new(&table).threads(1 << 20).verify(),
        Err(VerifyError::TooManyThreads { threads: 1_usize.., .. })
    ));
}

#[test]
fn streams() {
    let new = || Stream::new(classic());
    let run = |stream: Stream, input: &[u8]| {
        let mut output = Vec::new();
        stream.run(input, &mut output).map(|bad_rows: u64| (output, bad_rows))
    };
    let defaults = (Question::default(), InputFormat::default(), OutputFormat::default());
    assert_eq!(defaults, (Question::Distance, InputFormat::Text, OutputFormat::Text));
    let binary = new().input_format(InputFormat::U32Le).output_format(OutputFormat::U32Le);
    assert_eq!(run(binary, &[5, 0, 0, 0, 17, 0, 0, 0]).unwrap().0, [4, 0, 0, 0]);
    let counts = new().question(Question::Count).output_format(OutputFormat::Csv);
    assert_eq!(run(counts, b"5 17").unwrap().0, b"n,k,distance,count\n5,17,4,2\n");

    let line = AtomicU64::new(0);
    let tolerant = new().columns("a", "3").threads(2).keep_going(true);
    let tolerant = tolerant.on_bad_row(|row: &BadRow| line.store(row.number().unwrap(), Relaxed));
    assert_eq!(run(tolerant, b"a,b,c\n5,x,17\n-5,y,17\n").unwrap(), (b"4\nerror\n".into(), 1));
    assert_eq!(line.load(Relaxed), 3);

    let mut output = Vec::new();
    let paths = new().question(Question::Path).output_format(OutputFormat::Json);
    paths.run_pair("5", "1e1", &mut output).unwrap();
    assert_eq!(output, b"{\"n\":5,\"k\":10,\"distance\":1,\"path\":[5,10],\"moves\":[\"*2\"]}\n");

    let kind = |error: StreamError| match error {
        StreamError::BadRow(row) => format!("row {:?}", row.number()),
        StreamError::NotText { advice, .. } if !advice.is_empty() => "not text".into(),
        StreamError::Read(error) | StreamError::Write(error) => format!("{:?}", error.kind()),
        StreamError::Table(error) => format!("{:?}", QueryError::clone(&error)),
        StreamError::Settings { conflict, .. } if !conflict.is_empty() => "settings".into(),
        StreamError::TooManyThreads { threads, .. } => threads.to_string(),
        _ => String::new(),
    };
    assert_eq!(kind(run(new(), b"5 17\n5 1.5").unwrap_err()), "row Some(2)");
    assert_eq!(kind(new().run_pair("x", "1", Vec::new()).unwrap_err()), "row None");
    assert_eq!(kind(run(new(), b"PK\x03\x04").unwrap_err()), "not text");
    assert_eq!(kind(new().run(&b"5 17"[..], &mut [0_u8; 0][..]).unwrap_err()), "WriteZero");
    assert_eq!(kind(new().columns("0", "1").check().unwrap_err()), "settings");
    assert_eq!(kind(run(new().threads(99_999), b"").unwrap_err()), "99999");
}
