//! What the program reads for a case.
//!
//! A *template* is text in which `{n}` and `{k}` stand for the two ends and `\n` for a line break.

use hideseek::Pair;

use crate::failure::Failure;

pub struct Template {
    text: String,
}

impl Template {
    /// `varies` says of each end whether the cases can differ in it. A program that is not told
    /// such an end could only be called wrong.
    pub fn new(text: &str, varies: Pair<bool>) -> Result<Self, Failure> {
        let refuse = |end: &str, flag: &str| {
            Failure::usage(format!(
                "--stdin has no {end}; add it, or fix that end, as {flag} 1..1 does"
            ))
        };
        if varies.start && !text.contains("{n}") {
            return Err(refuse("{n}", "--starts"));
        }
        if varies.target && !text.contains("{k}") {
            return Err(refuse("{k}", "--targets"));
        }
        let mut text = text.replace("\\n", "\n");
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(Self { text })
    }

    pub fn fill(&self, Pair { start, target }: Pair) -> String {
        self.text.replace("{n}", &start.to_string()).replace("{k}", &target.to_string())
    }
}
