//! Cuts a sheet into lines, and each line into cells of words.

use super::super::number::{SIGNS, is_number};
use super::super::{first_line, is_blank};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Space,
    Tab,
    Comma,
    Semicolon,
}

pub struct Line<'a> {
    /// The words, and the separators between them. Each is a slice of the file.
    pub tokens: Vec<&'a str>,
    pub separator: Separator,
    /// What follows a `#` at the end of the line.
    pub comment: Option<&'a str>,
}

pub struct Lines<'a> {
    rest: &'a str,
    has_seen_a_word: bool,
    has_seen_a_banner: bool,
}

/// A line is cut no further than this, which is more than any table can take.
pub const MOST_TOKENS: usize = 8 * crate::pack::Table::MAX_ENTRIES;

pub fn is_a_separator(token: &str) -> bool {
    matches!(token, "," | ";" | "\t")
}

/// Some programs put each cell in quotes.
pub fn unquoted(word: &str) -> &str {
    word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(word, str::trim)
}

pub fn is_numeric(word: &str) -> bool {
    starts_a_value(unquoted(word))
}

fn starts_a_value(text: &str) -> bool {
    is_number(text.strip_prefix(SIGNS).unwrap_or(text))
}

impl<'a> Line<'a> {
    fn new(mut tokens: Vec<&'a str>, comment: Option<&'a str>) -> Self {
        // Next to a comma or a semicolon, a tab is only white space.
        let mut runs = tokens.clone();
        runs.dedup_by(|a, b| *a == "\t" && *b == "\t");
        let parts_words =
            |it: &[&str]| it[1] == "\t" && !is_a_separator(it[0]) && !is_a_separator(it[2]);
        let has = |separator| tokens.contains(&separator);
        let separator = if runs.windows(3).any(parts_words) {
            Separator::Tab
        } else if has(";") {
            Separator::Semicolon
        } else if has(",") {
            Separator::Comma
        } else if has("\t") {
            Separator::Tab
        } else {
            Separator::Space
        };
        tokens.retain(|&token| token != "\t" || separator == Separator::Tab);
        Self { tokens, separator, comment }
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.tokens.iter().copied().filter(|token| !is_a_separator(token))
    }

    /// The tokens of each cell. An empty cell has none.
    pub fn cells(&self) -> Vec<&[&'a str]> {
        let mark = match self.separator {
            Separator::Space => return self.tokens.chunks(1).collect(),
            Separator::Tab => "\t",
            Separator::Comma => ",",
            Separator::Semicolon => ";",
        };
        self.tokens.split(|&token| token == mark).collect()
    }

    /// How many cells there are, up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells().iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// A place to point at for the cell `column`, which may be empty or missing.
    pub fn place_of(&self, column: usize) -> &'a str {
        let before: usize = self.cells().iter().take(column).map(|cell| cell.len() + 1).sum();
        self.tokens[before.min(self.tokens.len() - 1)]
    }
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, has_seen_a_word: false, has_seen_a_banner: false }
    }

    fn cut(&mut self, len: usize) -> &'a str {
        let token;
        (token, self.rest) = self.rest.split_at(len);
        token
    }

    fn word_len(&self) -> usize {
        if let Some(inside) = self.rest.strip_prefix('"') {
            return quoted_len(inside) + 1;
        }
        let is_a_value = starts_a_value(self.rest);
        let ends = |&(at, c): &(usize, char)| {
            let starts_a_comment = (c == '#' && is_a_value)
                || self.rest[at..].starts_with("//")
                || self.rest[at..].starts_with("/*");
            at > 0 && (is_blank(c) || c == ',' || c == ';' || starts_a_comment)
        };
        self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at)
    }

    /// At a `#`: whether a spreadsheet may have written it in place of a value, as `#N/A` or `#####`.
    fn is_a_cell_error(&mut self) -> bool {
        let (word, after) = self.rest.split_at(self.word_len());
        let is_a_bar = word.len() > 1 && word.bytes().all(|byte| byte == b'#');
        let is_shouted = word.chars().filter(|c| c.is_uppercase()).count() > 1
            && !word.contains(char::is_lowercase);
        let next = after.trim_start_matches(' ');
        let is_alone = next.is_empty()
            || next.starts_with([',', ';', '\t', '\n', '\r', '#'])
            || starts_a_value(next);
        // Above everything else, a bar is more likely to be part of a comment's frame.
        let opens_a_frame = || word.len() >= 20 || next.trim_start().starts_with("# ");
        if is_a_bar && !self.has_seen_a_word && (self.has_seen_a_banner || opens_a_frame()) {
            self.has_seen_a_banner = true;
            return false;
        }
        (is_a_bar || is_shouted) && is_alone
    }
}

/// Through the quote that closes a cell, in which `""` stands for one. Failing that, to the line's end.
fn quoted_len(inside: &str) -> usize {
    let mut chars = inside.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        match c {
            '"' if chars.next_if(|&(_, next)| next == '"').is_none() => return at + 1,
            '\n' | '\r' => return at,
            _ => {}
        }
    }
    inside.len()
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    /// The next line that has a word or a comment after `#`.
    fn next(&mut self) -> Option<Line<'a>> {
        let (mut tokens, mut comment, mut has_a_word) = (Vec::new(), None, false);
        while let Some(first) = self.rest.chars().next().filter(|_| tokens.len() <= MOST_TOKENS) {
            match first {
                '\n' | '\r' if has_a_word || comment.is_some() => break,
                '\n' | '\r' => {
                    self.cut(1);
                    tokens.clear();
                }
                ',' | ';' | '\t' => tokens.push(self.cut(1)),
                _ if is_blank(first) => drop(self.cut(first.len_utf8())),
                '/' if self.rest.starts_with("//") => drop(self.cut(first_line(self.rest).len())),
                '/' if self.rest.starts_with("/*") => match self.rest[2..].find("*/") {
                    Some(len) => drop(self.cut(len + 4)),
                    None => (tokens, has_a_word) = (vec![self.cut(self.rest.len())], true),
                },
                '#' if !self.is_a_cell_error() => {
                    comment = Some(&self.cut(first_line(self.rest).len())[1..])
                }
                _ => {
                    tokens.push(self.cut(self.word_len()));
                    (has_a_word, self.has_seen_a_word) = (true, true);
                }
            }
        }
        if !has_a_word && tokens.len() <= MOST_TOKENS {
            tokens.clear();
        }
        (!tokens.is_empty() || comment.is_some()).then(|| Line::new(tokens, comment))
    }
}
