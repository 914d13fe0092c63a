//! A report as one JSON object on one line.

use super::{Outcome, Report, Tried};
use crate::judge::{Failure, Rank, Repeat};
use crate::text;

impl Report<'_> {
    pub fn json(&self) -> String {
        let findings = self.tried().map(|tried| &tried.findings);
        let count = |count: Option<usize>| count.unwrap_or(0).to_string();
        let memory = self.tried().map(|it| it.usage.peak_memory);
        let counterexample =
            self.tried().and_then(|tried| Some(self.counterexample(tried, self.failure()?)));
        let messages = match &self.outcome {
            Outcome::Rejected(rejection) => Some(string(rejection.first_messages().as_bytes())),
            Outcome::Tried(_) => None,
        };
        let source = self.source.as_ref().map(|path| text::json(&path.to_string_lossy()));
        let notes = self.notes.iter().chain(&self.warnings).map(|note| text::json(note));
        text::json_object(&[
            ("puzzle", text::json(self.puzzle.about().name)),
            ("verdict", or_null(self.verdict().map(text::json))),
            ("checked", count(findings.map(|it| it.checked))),
            ("total", self.total.to_string()),
            ("failed", count(findings.map(|it| it.failed))),
            ("sampled", self.is_sample.to_string()),
            ("seconds", format!("{:.3}", self.elapsed.as_secs_f64())),
            ("peak_memory_bytes", or_null(memory.map(|bytes| bytes.to_string()))),
            ("counterexample", or_null(counterexample)),
            ("source", or_null(source)),
            ("longest_input", count(findings.map(|it| it.longest_input))),
            ("warm", findings.is_some_and(|it| it.is_warm).to_string()),
            ("compiler_messages", or_null(messages)),
            ("notes", format!("[{}]", notes.collect::<Vec<_>>().join(","))),
        ]) + "\n"
    }

    fn counterexample(&self, tried: &Tried, failure: &Failure) -> String {
        let Failure { cases, fault, .. } = failure;
        text::json_object(&[
            ("input", string(&self.puzzle.input_for(cases))),
            ("expected", string(&self.puzzle.output_for(cases))),
            ("actual", string(&fault.stdout)),
            ("stderr", string(&fault.stderr_tail)),
            ("cases", cases.len().to_string()),
            ("message", text::json(&fault.first().message)),
            ("reproduce", text::json(&tried.launch.reproduction(self.puzzle, cases))),
            ("smallest", (failure.rank == Rank::Smallest).to_string()),
            ("repeatable", (failure.repeat == Repeat::Always).to_string()),
        ])
    }
}

fn string(bytes: &[u8]) -> String {
    text::json(&String::from_utf8_lossy(bytes))
}

fn or_null(value: Option<String>) -> String {
    value.unwrap_or_else(|| "null".into())
}
