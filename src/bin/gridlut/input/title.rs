//! Tells the lines that may be skipped from rows with a mistake in them.
//!
//! The doubt goes to the row. A title taken for a row costs an error message; a row taken for a
//! title would shift every later row, and give wrong answers.

use super::rows::{is_blank, is_cells, is_separator, symbol, words};
use crate::puzzle::Syntax;
use std::collections::BTreeSet;

/// Letters that people type, or that input methods give, in place of a cell.
const LIKE_CELLS: &str = "xXoOхХоОχΧοΟｘＸｏＯ一十ー";
const HTML: &str = "<br <pre <code <div <span <p> </ &nbsp; &#";

/// The marks of a quotation or a comment at the start of `line`. Four such marks alone may be a
/// row, so they do not count.
pub fn margin(line: &str) -> &str {
    let marks = line.split(|c| !">*#/;%| \t".contains(c)).next().unwrap_or(line);
    let is_apart = marks.ends_with([' ', '\t', '>', '/']) || (marks == line && line.len() != 4);
    if is_apart { marks.trim_end() } else { "" }
}

/// Whether `line` is a Markdown code fence, with or without the name of a language.
pub fn is_fence(line: &str) -> bool {
    let language = line.trim_start_matches(['`', '~']);
    let is_name = |name: &str| name.starts_with(char::is_alphabetic) && words(name).count() == 1;
    line.len() - language.len() >= 3 && (language.is_empty() || is_name(language.trim_start()))
}

/// Whether `line` is a horizontal rule. Five dashes may also be a row with one cell too many, so
/// they count only under a title.
pub fn is_rule(line: &str, is_under_a_title: bool) -> bool {
    line.chars().all(|c| "-–—=~*#_─━═┄┈╌".contains(c))
        && line.chars().count() > 5 - usize::from(is_under_a_title)
}

/// Whether `line` is a solver's output: a count, or pairs of a row and a column, or both with their
/// line breaks lost.
pub fn is_output(line: &str) -> bool {
    let is_small = |word: &str| word.parse().is_ok_and(|n: u8| n <= 16 && n.to_string() == word);
    let digits: String = words(line).collect();
    let follows_a_count = |count: usize| {
        let cells = digits.strip_prefix(&count.to_string()).unwrap_or("");
        cells.len() == 2 * count && cells.chars().all(|c| ('1'..='4').contains(&c))
    };
    words(line).all(is_small) || (1..=16).any(follows_a_count)
}

/// `line` without the end of a comment.
pub fn without_a_closer(line: &str) -> &str {
    line.strip_suffix("**/").or(line.strip_suffix("*/")).unwrap_or(line)
}

pub fn html_in(line: &str) -> Option<&str> {
    let lower = line.to_ascii_lowercase();
    HTML.split(' ').find_map(|tag| lower.find(tag).map(|at| &line[at..at + tag.len()]))
}

/// Whether `line`, trimmed and not empty, is plainly prose.
pub fn is_title(syntax: &Syntax, line: &str) -> bool {
    let line = without_banner(line);
    let len = line.chars().filter(|&c| !is_blank(c)).count();
    let distinct = letters(line).collect::<BTreeSet<char>>().len();
    let signs = cells(syntax, &line.replace(char::is_alphabetic, ""));
    // Prose has more letters than cells, and not just one letter repeated. In some scripts one
    // letter is a word.
    let is_words = match letters(line).count() {
        1 => signs == 0 && !letters(line).all(|letter| letter.is_ascii()),
        count => count > signs && distinct > 1,
    };
    let is_label = line.ends_with(':') || (line.starts_with(char::is_uppercase) && distinct > 2);
    let is_odd_word = len == 4 && line.is_ascii() && !is_label;
    let is_rowlike = is_odd_word || (len <= 5 && cells(syntax, line) > 0);
    let could_be_first = if syntax.sized { words(line).take(1).any(is_size) } else { is_rowlike };
    let is_text = !line.contains(|c: char| c < ' ' && c != '\t' && c != '\x1b');
    is_words && is_text && !could_be_first && !holds_a_row(syntax, line) && html_in(line).is_none()
}

/// Whether `line` is prose, where it was decoded from `bytes` that are not UTF-8, so that its
/// letters are lost.
///
/// A row of dashes is such a line too, but in any encoding that is a few bytes over and over. Before a
/// size there can be no row.
pub fn is_a_garbled_title(syntax: &Syntax, bytes: &[u8], line: &str) -> bool {
    if !line.contains(char::REPLACEMENT_CHARACTER) {
        return false;
    }
    let high: Vec<u8> = bytes.iter().copied().filter(|byte| !byte.is_ascii()).collect();
    let is_varied = BTreeSet::from_iter(&high).len() > (high.len() / 2).clamp(3, 8);
    let may_be_a_row = if syntax.sized { words(line).take(1).any(is_size) } else { !is_varied };
    !may_be_a_row && !holds_a_row(syntax, line) && html_in(line).is_none()
}

pub fn has_a_word(line: &str) -> bool {
    letters(line).next().is_some() || line.contains(char::REPLACEMENT_CHARACTER)
}

/// Whether `line` has a word of prose as well as some of a board.
pub fn has_both(syntax: &Syntax, line: &str) -> bool {
    holds_a_row(syntax, line)
        && words(line).any(|word| letters(word).count() > 4 || is_title(syntax, word))
}

pub fn is_size(word: &str) -> bool {
    matches!(word, "1" | "2" | "3" | "4")
}

fn letters(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| c.is_alphabetic() && !LIKE_CELLS.contains(c))
}

fn cells(syntax: &Syntax, text: &str) -> usize {
    text.chars().filter(|&c| symbol(syntax, c).is_some()).count()
}

/// Whether `line` holds part of a board: four cells together, a word of four characters of which
/// three are cells, or a size and then cells. `Example 1.` does not.
fn holds_a_row(syntax: &Syntax, line: &str) -> bool {
    let visible: Vec<char> = line.chars().filter(|&c| !is_separator(c)).collect();
    let ends_a_row = |c: char| is_separator(c) || c.is_ascii_digit();
    let follows_a_size = |(at, size): (usize, &str)| {
        let rest = &line[at + 1..];
        let row = rest.trim_start_matches(is_separator).split(ends_a_row).next().unwrap_or("");
        let is_a_size = !line[..at].ends_with(char::is_numeric) && !rest.starts_with(['.', 'x']);
        is_a_size && size.parse().is_ok_and(|size| row.len() >= size) && is_cells(syntax, row)
    };
    visible.windows(4).any(|four| four.iter().all(|&c| symbol(syntax, c).is_some()))
        || words(line).any(|word| word.chars().count() == 4 && cells(syntax, word) == 3)
        || (syntax.sized && line.match_indices(['1', '2', '3', '4']).any(follows_a_size))
}

/// `line` without the decoration around it, such as `Input` for `--- Input ---`.
fn without_banner(line: &str) -> &str {
    let Some(first) = line.chars().next().filter(|c| !c.is_alphanumeric()) else { return line };
    let inner = line.trim_matches(first);
    let is_even = line.trim_start_matches(first).len() == line.trim_end_matches(first).len();
    let is_spaced = inner.starts_with(is_blank) && inner.ends_with(is_blank);
    if is_even && is_spaced { inner.trim() } else { line }
}
