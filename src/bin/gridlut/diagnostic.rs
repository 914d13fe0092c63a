//! What a reader has to say about a piece of a line, and how that is shown.

use crate::text::{self, width};

/// The remedy for a file in UTF-16. It mentions PowerShell, whose `>` writes most such files.
pub const SAVE_AS_UTF8: &str = "save the file as UTF-8; in PowerShell: \
    Get-Content old.txt | Set-Content -Encoding utf8 new.txt";

pub struct Diagnostic<'a> {
    /// The piece of the line that the message is about. It is a slice of the line itself, which
    /// gives its column.
    pub at: &'a str,
    pub cause: String,
    remedy: Option<String>,
}

impl<'a> Diagnostic<'a> {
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

/// A line of an input, with the input's name and the line's number.
pub struct Place<'a> {
    pub name: &'a str,
    pub number: u64,
    pub line: &'a str,
}

/// The most characters that are shown before the marked piece of a line, and the most from its
/// start on.
const CONTEXT: usize = 36;

impl Place<'_> {
    /// The diagnostic as one line: `FILE:LINE:COLUMN: cause`.
    pub fn note(&self, diagnostic: &Diagnostic) -> String {
        format!(
            "{}:{}:{}: {}",
            self.name,
            self.number,
            self.column(diagnostic.at),
            diagnostic.cause
        )
    }

    /// The column at which `piece` starts in the line, in characters and counted from 1.
    pub fn column(&self, piece: &str) -> usize {
        self.line[..offset(self.line, piece)].chars().count() + 1
    }

    /// The diagnostic in full: its place and cause, then the line with the piece marked, then the
    /// remedy.
    pub fn error(&self, diagnostic: &Diagnostic) -> String {
        let mut message = self.note(diagnostic);
        if !self.line.is_empty() {
            let (before, after) = self.line.split_at(offset(self.line, diagnostic.at));
            let start = before.char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at);
            let end = after.char_indices().nth(CONTEXT).map_or(after.len(), |(at, _)| at);
            let before =
                String::from(if start > 0 { "[..]" } else { "" }) + &show(&before[start..]);
            let (after, more) = (&after[..end], if end < after.len() { "[..]" } else { "" });
            let marks = width(&show(&after[..diagnostic.at.len().min(after.len())])).max(1);
            message += &format!("\n  | {before}{}{more}", show(after));
            message += &format!("\n  | {}{}", " ".repeat(width(&before)), "^".repeat(marks));
        }
        message.extend(diagnostic.remedy.iter().map(|remedy| format!("\n  help: {remedy}")));
        message
    }
}

fn show(piece: &str) -> String {
    text::escape(&piece.replace('\t', " "))
}
