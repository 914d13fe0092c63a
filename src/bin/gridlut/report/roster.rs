//! The table for a class of sources. Each row is printed as soon as it is known.

use super::{Report, advice};
use crate::console::Palette;
use crate::judge::{Failure, Rank, Repeat};
use crate::{puzzle::About, text};

pub struct Roster {
    name_width: usize,
    palette: Palette,
    /// The lines that go under the table.
    reasons: String,
    passes: usize,
    failures: usize,
    skipped: usize,
    errors: usize,
}

impl Roster {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, palette: Palette) -> Self {
        let name_width = names.map(text::width).fold("file".len(), usize::max);
        let reasons = String::new();
        Self { name_width, palette, reasons, passes: 0, failures: 0, skipped: 0, errors: 0 }
    }

    pub fn heading(&self) -> String {
        self.line("file", "verdict", "smallest counterexample", "time", str::to_owned)
    }

    /// Counts a report that has a verdict, and gives its row.
    pub fn add(&mut self, name: &str, report: &Report) -> String {
        *(if report.is_pass() { &mut self.passes } else { &mut self.failures }) += 1;
        for line in report.reason().iter().chain(&report.notes) {
            // A compiler's line may start with the source's name already.
            let rest =
                line.strip_prefix(&format!("{name}:")).map_or(format!(" {line}"), Into::into);
            self.reasons += &format!("{name}:{rest}\n");
        }

        let failure = report.failure();
        let found = failure.map(|failure| describe(report.puzzle.about(), failure));
        let sample = (report.is_pass() && report.is_sample).then(|| "none in the sample".into());
        let time = format!("{:.2} s", report.elapsed.as_secs_f64());
        let paint = |verdict: &str| match report.is_pass() {
            true => self.palette.good(verdict),
            false => self.palette.bad(verdict),
        };
        let verdict = report.verdict().unwrap_or_default();
        self.line(name, verdict, &found.or(sample).unwrap_or_default(), &time, paint)
    }

    /// Counts a file that is not a source, and returns its row.
    pub fn add_skipped(&mut self, name: &str) -> String {
        self.skipped += 1;
        self.line(name, "skipped", "", "", str::to_owned)
    }

    /// Counts a source that could not be tried, and returns its row.
    pub fn add_error(&mut self, name: &str) -> String {
        self.errors += 1;
        self.line(name, "error", "", "", str::to_owned)
    }

    /// The reasons for the failures, which go between the table and the totals.
    pub fn reasons(&self) -> String {
        if self.reasons.is_empty() { "\n".into() } else { format!("\n{}\n", self.reasons) }
    }

    pub fn totals(&self) -> String {
        let Self { passes, failures, skipped, errors, .. } = self;
        let errors =
            if *errors > 0 { format!(", {errors} could not be tried") } else { String::new() };
        format!("{passes} passed, {failures} failed, {skipped} skipped{errors}\n")
    }

    fn line(
        &self,
        name: &str,
        verdict: &str,
        found: &str,
        time: &str,
        paint: impl Fn(&str) -> String,
    ) -> String {
        let name = format!("{name}{}", " ".repeat(self.name_width - text::width(name)));
        let verdict = paint(verdict) + &" ".repeat(13_usize.saturating_sub(verdict.len()));
        format!("{name}  {verdict}  {found:36} {time:>9}").trim_end().to_owned() + "\n"
    }
}

/// A counterexample for the table. The column is headed "smallest", so any other counterexample
/// says what it is.
fn describe(about: &About, failure: &Failure) -> String {
    let caveat = match (failure.repeat, failure.rank) {
        (Repeat::NotAlways, _) => " (not repeatable)",
        (_, Rank::Smallest) => "",
        (_, Rank::SmallestOfSample) => " (of the sample)",
        (_, Rank::Unknown) => " (least found)",
    };
    advice::input(about, failure) + caveat
}
