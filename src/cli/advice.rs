//! Names the flag that settles a doubt about the input.
//!
//! The library's messages name no flags, since its other callers have none. Each piece of advice
//! here continues the sentence of the message that it follows.

use std::fmt::Display;

use hideseek::Pair;
use hideseek::stream::{Column, CostChoices, Doubt, StreamError};

// `Doubt` is open to new variants, so it takes this lint to point here when one is added.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn advised(message: impl Display, doubt: Option<&Doubt>) -> String {
    let columns = |ends: &Pair<usize>, first: usize| {
        format!("--columns {},{}", ends.start + first, ends.target + first)
    };
    let Some(doubt) = doubt else { return message.to_string() };
    let advice = match doubt {
        Doubt::UnclearHeader => "; pick two with --columns",
        Doubt::UnnamedColumns => ", or pick two with --columns",
        Doubt::RowName(ends) => &format!(
            "; {} says that it is, and {} that it is not",
            columns(ends, 2),
            columns(ends, 1)
        ),
        Doubt::ShortRow(ends) => &format!("; {} says that they are the last", columns(ends, 1)),
        Doubt::AmbiguousMark => ", or say --comma grouping or --comma decimal",
        Doubt::BinaryData => ", or for raw pairs use --input-format u32le",
        Doubt::NumpyArray => " and use --input-format u32le",
        Doubt::LabelsAsHeader => {
            "; --columns with these names makes them the header, and --columns 1,2 a pair"
        }
        Doubt::EdgeColumns => "; --columns FROM,TO[,COST[,NAME]] picks the columns",
        Doubt::Cost(choices) => &cost_advice(choices),
        Doubt::MayBeHeader => {
            "; --header yes says that it is no edge, and --header no that it is one"
        }
        Doubt::MayBeCounts => "; --header yes reads the counts above the edges",
        Doubt::Labels => "; with --labels, the ends may be any text",
        Doubt::Scale => "; --scale N multiplies each cost by N and rounds it",
        Doubt::Decimals => "; --decimals 3 says that it begins decimals",
        Doubt::Undirected => {
            "; --undirected makes every edge go both ways, and --way-back listed only as it is \
                 listed"
        }
        Doubt::WayBack => {
            "; --way-back listed keeps to the rows, and --way-back add adds each way back"
        }
        Doubt::Grid => "; read it with --grid",
        Doubt::Marks => {
            "; --open MARKS or --walls MARKS says which marks are which, and --terrain MARK=COST \
             gives one a cost"
        }
        _ => "",
    };
    format!("{message}{advice}")
}

fn cost_advice(CostChoices { ends: [from, to], costs, may_be_none, .. }: &CostChoices) -> String {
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
    advised(error, error.doubt())
}
