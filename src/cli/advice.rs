//! Names the flag that settles a doubt about the input.
//!
//! The library's messages name no flags, since its other callers have none. Each piece of advice
//! here continues the sentence of the message that it follows.

use std::fmt::Display;

use hideseek::internal::{Column, CostChoices, Doubt, GraphDoubt, Pair};
use hideseek::stream::StreamError;

pub fn advised(message: impl Display, doubt: Option<&Doubt>) -> String {
    let columns = |ends: &Pair<usize>, first: usize| {
        format!("--columns {},{}", ends.start + first, ends.target + first)
    };
    let advice = match doubt {
        None => "",
        Some(Doubt::UnclearHeader) => "; pick two with --columns",
        Some(Doubt::UnnamedColumns) => ", or pick two with --columns",
        Some(Doubt::RowName(ends)) => &format!(
            "; {} says that it is, and {} that it is not",
            columns(ends, 2),
            columns(ends, 1)
        ),
        Some(Doubt::ShortRow(ends)) => {
            &format!("; {} says that they are the last", columns(ends, 1))
        }
        Some(Doubt::AmbiguousMark) => ", or say --comma grouping or --comma decimal",
        Some(Doubt::BinaryData) => ", or for raw pairs use --input-format u32le",
        Some(Doubt::NumpyArray) => " and use --input-format u32le",
        Some(Doubt::LabelsAsHeader) => {
            "; --columns with these names makes them the header, and --columns 1,2 a pair"
        }
        Some(Doubt::EdgeColumns) => "; --columns FROM,TO[,COST[,NAME]] picks the columns",
        Some(Doubt::Graph(doubt)) => match doubt {
            GraphDoubt::Cost(choices) => &cost_advice(choices),
            GraphDoubt::MayBeHeader => {
                "; --header yes says that it is no edge, and --header no that it is one"
            }
            GraphDoubt::MayBeCounts => "; --header yes reads the counts above the edges",
            GraphDoubt::Labels => "; with --labels, the ends may be any text",
            GraphDoubt::Scale => "; --scale N multiplies each cost by N and rounds it",
            GraphDoubt::Undirected => {
                "; --undirected makes every edge go both ways, and --way-back listed only as it is \
                 listed"
            }
            GraphDoubt::WayBack => {
                "; --way-back listed keeps to the rows, and --way-back add adds each way back"
            }
            GraphDoubt::Grid => "; read it with --grid",
        },
    };
    format!("{message}{advice}")
}

fn cost_advice(CostChoices { ends: [from, to], costs, may_be_none }: &CostChoices) -> String {
    // The names come from the file, and the flag may be pasted into a shell.
    let flag = |cost: Option<&Column>| {
        let list = cost.map_or(format!("{from},{to}"), |cost| format!("{from},{to},{cost}"));
        let is_plain = list.chars().all(|letter| letter.is_alphanumeric() || ",_".contains(letter));
        let quoted = if is_plain {
            list.as_str().into()
        } else {
            shlex::try_quote(&list).unwrap_or_default()
        };
        format!("--columns {quoted}")
    };
    let flags: Vec<String> = costs.iter().map(|cost| flag(Some(cost))).collect();
    let without = format!(", and {} makes every edge cost 1", flag(None));
    format!("; {} picks it{}", flags.join(" or "), if *may_be_none { &without } else { "" })
}

pub fn advised_error(error: &StreamError) -> String {
    let doubt = match error {
        StreamError::BadRow(row) => row.doubt(),
        StreamError::NotText { doubt, .. } => doubt.as_ref(),
        _ => None,
    };
    advised(error, doubt)
}
