//! Tells the lines that may be skipped from rows with a mistake in them.
//!
//! The doubt goes to the row. A title taken for a row costs an error message; a row taken for a
//! title would shift every later row, and give wrong answers.

use super::rows::{is_blank, symbol, words};
use crate::puzzle::Syntax;
use std::collections::BTreeSet;

/// Letters that people type, or that input methods give, in place of a cell.
const LIKE_CELLS: &str = "xXoOхХоОχΧοΟｘＸｏＯ一十ー";

/// A Markdown code fence, with or without the name of a language.
pub fn is_fence(line: &str) -> bool {
    let language = line.trim_start_matches(['`', '~']);
    let is_name = |name: &str| name.starts_with(char::is_alphabetic) && words(name).count() == 1;
    line.len() - language.len() >= 3 && (language.is_empty() || is_name(language.trim_start()))
}

/// Whether `line`, trimmed and not empty, is plainly prose.
pub fn is_title(syntax: &Syntax, line: &str) -> bool {
    let line = without_banner(line);
    let is_binary = line.contains(|c: char| c < ' ' && c != '\t' && c != '\x1b');
    let could_be_first = if syntax.sized {
        words(line).next().is_some_and(is_size)
    } else {
        is_shaped_like_a_row(syntax, line)
    };
    is_mostly_words(syntax, line) && !holds_a_row(syntax, line) && !could_be_first && !is_binary
}

fn is_size(word: &str) -> bool {
    matches!(word, "1" | "2" | "3" | "4")
}

fn visible(line: &str) -> Vec<char> {
    line.chars().filter(|&c| !is_blank(c)).collect()
}

fn letters(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| c.is_alphabetic() && !LIKE_CELLS.contains(c))
}

fn distinct_letters(line: &str) -> usize {
    letters(line).collect::<BTreeSet<char>>().len()
}

fn cells(syntax: &Syntax, text: &str) -> usize {
    text.chars().filter(|&c| symbol(syntax, c).is_some()).count()
}

/// More letters than cells, and not one letter over and over. In some scripts one letter is a word.
fn is_mostly_words(syntax: &Syntax, line: &str) -> bool {
    let cells = cells(syntax, &line.replace(char::is_alphabetic, ""));
    match letters(line).count() {
        1 => cells == 0 && !letters(line).all(|letter| letter.is_ascii()),
        count => count > cells && distinct_letters(line) > 1,
    }
}

/// Four cells together, a word of four with three, or a size and then cells.
fn holds_a_row(syntax: &Syntax, line: &str) -> bool {
    let len = |word: &str| word.chars().count();
    let mut pairs = words(line).zip(words(line).skip(1));
    visible(line).windows(4).any(|four| four.iter().all(|&c| symbol(syntax, c).is_some()))
        || words(line).any(|word| len(word) == 4 && cells(syntax, word) == 3)
        || (syntax.sized
            && pairs.any(|(size, row)| is_size(size) && cells(syntax, row) == len(row)))
}

/// About as long as a row and with a cell in it, or four ASCII characters that are no label.
fn is_shaped_like_a_row(syntax: &Syntax, line: &str) -> bool {
    let len = visible(line).len();
    let is_label =
        line.ends_with(':') || (line.starts_with(char::is_uppercase) && distinct_letters(line) > 2);
    (len <= 5 && cells(syntax, line) > 0) || (len == 4 && line.is_ascii() && !is_label)
}

/// A rule under a title, too long to be a row and made of something that no row holds.
pub fn is_underline(syntax: &Syntax, line: &str) -> bool {
    let is_all = |c: char| symbol(syntax, c).is_none() && line.chars().all(|other| other == c);
    line.len() > 4 && line.len() != 16 && "=-~*#".chars().any(is_all)
}

/// `Input` out of `--- Input ---`.
fn without_banner(line: &str) -> &str {
    let Some(first) = line.chars().next().filter(|c| !c.is_alphanumeric()) else { return line };
    let (left, right) = (line.trim_start_matches(first), line.trim_end_matches(first));
    let inner = line.trim_matches(first);
    let is_banner =
        left.len() == right.len() && inner.starts_with(is_blank) && inner.ends_with(is_blank);
    if is_banner { inner.trim_matches(is_blank) } else { line }
}
