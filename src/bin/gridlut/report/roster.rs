//! The table for a folder of sources. Each row is printed as soon as it is known.

use super::Report;
use crate::console::Palette;
use crate::judge::{Failure, Rank, Repeat};
use crate::{puzzle::About, text};

pub struct Roster {
    name_width: usize,
    palette: Palette,
}

impl Roster {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, palette: Palette) -> Self {
        Self { name_width: names.map(text::width).fold("file".len(), usize::max), palette }
    }

    pub fn heading(&self) -> String {
        self.line("file", "verdict", "smallest counterexample", "time", str::to_owned)
    }

    pub fn row(&self, name: &str, report: &Report) -> String {
        let failure = report.tried().and_then(|tried| tried.findings.counterexample.as_ref());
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

    /// For a file that has no verdict.
    pub fn remark(&self, name: &str, remark: &str) -> String {
        self.line(name, remark, "", "", str::to_owned)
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

/// The column is headed "smallest", so any other counterexample says what it is.
fn describe(about: &About, failure: &Failure) -> String {
    let input = match failure.cases[..] {
        [case] => about.syntax.one_line(case),
        ref cases => format!("an input of {}", text::count(cases.len(), about.noun)),
    };
    let caveat = match (failure.repeat, failure.rank) {
        (Repeat::NotAlways, _) => " (not repeatable)",
        (_, Rank::Smallest) => "",
        (_, Rank::SmallestOfSample) => " (of the sample)",
        (_, Rank::Unknown) => " (least found)",
    };
    input + caveat
}
