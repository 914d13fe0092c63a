//! Tells the lines that may be skipped from rows with a mistake in them.
//!
//! The doubt goes to the row. A title taken for a row costs an error message; a row taken for a
//! title would shift every later row, and give wrong answers.

use super::rows::{is_blank, symbol, words};
use crate::puzzle::Syntax;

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
    let is_cell = |c: &char| symbol(syntax, *c).is_some();
    let visible: Vec<char> = line.chars().filter(|&c| !is_blank(c)).collect();
    let letters: Vec<char> =
        line.chars().filter(|&c| c.is_alphabetic() && !LIKE_CELLS.contains(c)).collect();
    let cells = visible.iter().filter(|c| is_cell(c) && !c.is_alphabetic()).count();

    let has_a_word = match letters[..] {
        [letter] => !letter.is_ascii() && cells == 0,
        _ => letters.iter().any(|&letter| letter != letters[0]) && letters.len() > cells,
    };
    let holds_a_row = visible.windows(4).any(|four| four.iter().all(is_cell))
        || words(line).any(|w| w.chars().count() == 4 && w.chars().filter(is_cell).count() == 3);
    let could_be_first = if syntax.sized {
        matches!(words(line).next(), Some("1" | "2" | "3" | "4"))
    } else {
        // Four characters are a row, unless they are a label, a capitalised word or another script.
        let is_label = line.ends_with(':') || line.starts_with(|c: char| c.is_uppercase());
        let is_varied =
            (1..letters.len()).filter(|&n| !letters[..n].contains(&letters[n])).count() > 1;
        (visible.len() <= 5 && cells > 0)
            || (visible.len() == 4
                && line.is_ascii()
                && !(is_label && (is_varied || line.ends_with(':'))))
    };
    let is_binary = line.contains(|c: char| c < ' ' && c != '\t' && c != '\x1b');
    has_a_word && !holds_a_row && !could_be_first && !is_binary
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
