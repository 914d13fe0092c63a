//! Cuts a table file into words, signs, literals and line ends.

/// Each token is a slice of the file, which also gives its place. White space and `/* */` comments
/// are left out. From `//` or `#` to the end of the line is one token, as languages differ on those.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
}

/// A quote that is not closed within so many characters starts no literal.
const LONGEST_LITERAL: usize = 500;

pub fn is_line_end(token: &str) -> bool {
    matches!(token, "\n" | "\r")
}

pub fn is_remark(token: &str) -> bool {
    token.starts_with("//") || token.starts_with('#')
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

pub fn is_sign(token: &str) -> bool {
    matches!(token, "-" | "+" | "\u{2212}")
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// The next token that is neither a line end nor a remark.
    pub fn next_of_code(&mut self) -> Option<&'a str> {
        self.find(|token| !is_line_end(token) && !is_remark(token))
    }

    fn len_while(&self, belongs: impl Fn(char) -> bool) -> usize {
        self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len())
    }

    /// The length of all up to the end of `close`, which is as long as what opened it.
    fn len_through(&self, close: &str) -> Option<usize> {
        Some(self.rest[close.len()..].find(close)? + 2 * close.len())
    }

    /// A quote may also be a Rust lifetime, or an apostrophe in a heading.
    fn literal_len(&self, quote: char) -> Option<usize> {
        let mut chars = self.rest.char_indices().skip(1).take(LONGEST_LITERAL);
        while let Some((at, c)) = chars.next() {
            match c {
                '\\' => drop(chars.next()),
                '\n' | '\r' => return None,
                _ if c == quote => return Some(at + 1),
                _ => {}
            }
        }
        None
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let is_of_a_word = |c: char| c.is_alphanumeric() || c == '_';
        loop {
            let first = self.rest.chars().next()?;
            let starts = |text: &str| self.rest.starts_with(text);
            let mut is_kept = true;
            let len = match first {
                '0'..='9' => self.len_while(|c| is_of_a_word(c) || c == '.' || c == '\''),
                '\n' | '\r' => 1,
                _ if first.is_whitespace() || first == '\u{feff}' || first == '\x1a' => {
                    is_kept = false;
                    first.len_utf8()
                }
                '/' if starts("/*") => {
                    let len = self.len_through("*/");
                    is_kept = len.is_none();
                    len.unwrap_or(self.rest.len())
                }
                '#' if starts("#[") => self.rest.find([']', '\n']).map_or(2, |at| at + 1),
                _ if is_remark(self.rest) => self.len_while(|c| c != '\n' && c != '\r'),
                _ if starts("\"\"\"") || starts("'''") => {
                    self.len_through(&self.rest[..3]).unwrap_or(self.rest.len())
                }
                '"' | '\'' => self.literal_len(first).unwrap_or(1),
                _ if is_of_a_word(first) => self.len_while(is_of_a_word),
                _ => first.len_utf8(),
            };
            let token;
            (token, self.rest) = self.rest.split_at(len);
            if is_kept {
                return Some(token);
            }
        }
    }
}
