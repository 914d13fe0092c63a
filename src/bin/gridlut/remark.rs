//! What a reader has to say about a piece of a line, and how that is shown.

use crate::text::{self, width};

pub struct Remark<'a> {
    /// The piece in question: a slice of the line itself, which gives its column.
    pub at: &'a str,
    cause: String,
    remedy: Option<String>,
}

impl<'a> Remark<'a> {
    pub fn new(at: &'a str, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into(), remedy: None }
    }

    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }
}

/// Where `part`, a slice of `whole`, starts in it.
pub fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// A line of an input.
pub struct Place<'a> {
    pub name: &'a str,
    pub number: u64,
    pub line: &'a str,
}

/// The most characters shown before the piece in question, and from its start.
const CONTEXT: usize = 36;

impl Place<'_> {
    /// `FILE:LINE:COLUMN: cause`, with the column in characters.
    pub fn note(&self, remark: &Remark) -> String {
        let column = self.line[..offset(self.line, remark.at)].chars().count() + 1;
        format!("{}:{}:{column}: {}", self.name, self.number, remark.cause)
    }

    /// The same, then the line with the piece marked, then the remedy.
    pub fn error(&self, remark: &Remark) -> String {
        let mut message = self.note(remark);
        if !self.line.is_empty() {
            let (before, after) = self.line.split_at(offset(self.line, remark.at));
            let before = match before.char_indices().nth_back(CONTEXT) {
                Some((cut, _)) => format!("[..]{}", show(&before[cut..])),
                None => show(before),
            };
            let (after, more) = match after.char_indices().nth(CONTEXT) {
                Some((cut, _)) => (&after[..cut], "[..]"),
                None => (after, ""),
            };
            let marks = width(&show(&after[..remark.at.len().min(after.len())])).max(1);
            message += &format!("\n  | {before}{}{more}", show(after));
            message += &format!("\n  | {}{}", " ".repeat(width(&before)), "^".repeat(marks));
        }
        if let Some(remedy) = &remark.remedy {
            message += &format!("\n  help: {remedy}");
        }
        message
    }
}

fn show(piece: &str) -> String {
    text::escape(&piece.replace('\t', " "))
}
