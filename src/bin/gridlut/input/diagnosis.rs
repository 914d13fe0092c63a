//! Finds the real cause of a fault, where the first thing that does not fit is only a sign of it.

use super::rows::{is_cells, is_number, tokens};
use super::{boards::Boards, source::LINE_LIMIT, title};
use crate::diagnostic::{Diagnostic, SAVE_AS_UTF8};
use crate::{puzzle, puzzle::About};

pub fn count(about: &About) -> String {
    format!("this looks like a count of {}s, which the format does not have", about.noun)
}

/// Why `bytes`, decoded as `line`, cannot be a line of any input.
pub fn not_text<'a>(bytes: &[u8], line: &'a str) -> Option<Diagnostic<'a>> {
    let is_utf8 = bytes.ends_with(line.as_bytes());
    // One stray control character in valid UTF-8 is better reported as an unknown cell.
    let is_binary = |c: char| c == '\0' || (c < ' ' && !"\t\x1A\x1B".contains(c) && !is_utf8);
    if let Some(at) = line.matches(is_binary).next() {
        return Some(
            Diagnostic::new(at, "this is binary data or UTF-16, not UTF-8").remedy(SAVE_AS_UTF8),
        );
    }
    (bytes.len() > LINE_LIMIT).then(|| Diagnostic::new(line, "the line is longer than 64 KiB"))
}

/// The most helpful diagnostic for `fault`, which is in `line`. The line may be the first of the
/// input that is not blank.
pub fn cause<'a>(
    about: &About,
    line: &'a str,
    is_first: bool,
    fault: Diagnostic<'a>,
) -> Diagnostic<'a> {
    let reads_it = |other: &&'static About| {
        let is_rows = line.len() > 1 && tokens(line).all(|token| is_cells(&other.syntax, token));
        is_first && other.name != about.name && (is_rows || Boards::new(other).read(line).is_ok())
    };
    let or_a_count = (is_first && is_number(line)).then(|| count(about));
    if let Some(lost) = line.matches(char::REPLACEMENT_CHARACTER).next() {
        Diagnostic::new(lost, "this is not UTF-8").remedy(SAVE_AS_UTF8)
    } else if let Some(tag) = title::html_in(line) {
        Diagnostic::new(tag, "this is HTML").remedy("paste the text as the page shows it")
    } else if let Some(other) = puzzle::ALL.iter().map(|other| other.about()).find(reads_it) {
        let cause = format!("this looks like {} input, not {} input", other.title, about.title);
        let or_a_count = or_a_count.map_or(String::new(), |count| format!("; or else {count}"));
        Diagnostic::new(line, cause + &or_a_count).remedy(format!("try `gridlut {}`", other.name))
    } else if let Some(count) = or_a_count {
        Diagnostic::new(line, format!("{}; {count}", fault.cause))
    } else if title::has_both(&about.syntax, line) {
        Diagnostic::new(line, format!("words and a {} are on one line", about.noun))
            .remedy("part them")
    } else {
        fault
    }
}
