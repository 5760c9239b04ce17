//! Answering a stream of pairs.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hideseek::stream::{
    BadRow, Comma, InputFormat, Note, OutputFormat, Question, Stream, StreamError,
};
use hideseek::{QueryError, Solver, classic};

use super::shared::rules;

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

#[test]
fn appending_commas_and_notes() {
    let run = |stream: Stream, input: &str| {
        let mut output = Vec::new();
        stream.run(input.as_bytes(), &mut output).map(|_| String::from_utf8(output).unwrap())
    };
    let new = || Stream::new(classic());
    let strides = rules("+2,-2", 99);
    let searching = Stream::with_solver(Solver::searching(&strides).unwrap());
    assert_eq!(run(searching, "5 17\n0 1\n").unwrap(), "6\n-1\n");
    assert_eq!(
        run(new().append(true), "id;n;k\nAnn;5;17\n").unwrap(),
        "id;n;k;distance\nAnn;5;17;4\n"
    );
    assert_eq!(run(new().comma(Comma::Grouping), "5,000;17,000").unwrap(), "752\n");
    assert_eq!(run(new().comma(Comma::Decimal), "5,000;17,000").unwrap(), "4\n");
    let steps = new().question(Question::Path).output_format(OutputFormat::Steps);
    assert_eq!(run(steps, "5 11").unwrap(), "*2\t10\t1\n+1\t11\t2\n\n");

    let notes = Mutex::new(Vec::new());
    let noting = new().on_note(|note: &Note| notes.lock().unwrap().push(note.clone()));
    assert_eq!(run(noting, "Report 2024\nn k\n5 17\n").unwrap(), "4\n");
    let notes = notes.into_inner().unwrap();
    assert_eq!([notes[0].number(), notes[0].skipped()], [1_u64, 1_u64]);

    for (input, follows_answers) in [("5 x\n", false), ("5 17\n5 x\n", true)] {
        assert!(matches!(
            run(new(), input),
            Err(StreamError::BadRow(row)) if row.follows_answers() == follows_answers
        ));
    }
}
