//! Why a solver failed, in one line.

use super::{Outcome, Report, advice};
use crate::{judge::Verdict, run::Rejection, text};

/// The words that mark the line that matters among a compiler's messages.
const SIGNS_IN_A_BUILD: [&str; 4] = ["undefined reference", "error:", "error[", "Error:"];
/// The words that mark the line that matters in the messages of a crash.
const SIGNS_IN_A_CRASH: [&str; 3] = ["Error", "Exception", "panicked"];
const LONGEST_QUOTE: usize = 200;

impl Report<'_> {
    /// The reason for the failure, in one line. It is `None` if the solver did not fail.
    pub fn reason(&self) -> Option<String> {
        if let Outcome::Rejected(rejection) = &self.outcome {
            return Some(first_error(rejection));
        }
        let failure = self.failure()?;
        let mut reason = failure.fault.first().message.clone();
        let stderr = String::from_utf8_lossy(&failure.fault.stderr_tail);
        let last_words = line_with(&SIGNS_IN_A_CRASH, stderr.lines().rev());
        if let Some(line) = last_words.filter(|_| failure.fault.verdict() == Verdict::RuntimeError)
        {
            reason += &format!(": {}", quote(line));
        }
        reason.extend(advice::hint(failure, &self.warnings).map(|hint| format!(". {hint}")));
        reason.extend(self.warnings.first().map(|line| format!("; {}", quote(line))));
        Some(reason)
    }
}

fn first_error(Rejection { messages, limit, .. }: &Rejection) -> String {
    let messages = String::from_utf8_lossy(messages);
    match (limit, line_with(&SIGNS_IN_A_BUILD, messages.lines())) {
        (Some(limit), _) => format!("the compiler was stopped {limit}"),
        (None, Some(line)) => quote(line),
        (None, None) => "the compiler failed, and gave no reason".into(),
    }
}

/// The first line with one of `signs`, or else the first line that is not blank.
fn line_with<'a>(
    signs: &[&str],
    mut lines: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    let marked = lines.clone().find(|line| signs.iter().any(|sign| line.contains(sign)));
    marked.or_else(|| lines.find(|line| !line.trim().is_empty()))
}

/// Another program's line, without the folder of a file that it starts with.
fn quote(line: &str) -> String {
    let is_a_path = line.starts_with('/') || line.starts_with("./");
    let place = line.split(':').next().filter(|_| is_a_path).unwrap_or("");
    let rest = &line[place.rfind('/').map_or(0, |at| at + 1)..];
    text::escape(&rest.trim().chars().take(LONGEST_QUOTE).collect::<String>())
}
