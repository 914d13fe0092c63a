//! Cuts source code into words, literals and marks, as its language does.

pub mod conditions;

use crate::diagnostic::{Diagnostic, offset};
use crate::pack::Format;
use conditions::{Conditions, Effect};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// C and C++.
    C,
    Rust,
    Python,
}

impl Language {
    /// The format in which `pack` can give back this language's own expressions and types.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::C => Some(Format::C),
            Self::Rust => Some(Format::Rust),
            Self::Python => None,
        }
    }

    /// The language that the `ending` of a file's name, in lower case, stands for.
    pub fn of_ending(ending: &str) -> Option<Self> {
        match ending {
            "rs" => Some(Self::Rust),
            "py" => Some(Self::Python),
            "c" | "h" | "i" | "cc" | "cpp" | "cxx" | "hh" | "hpp" | "hxx" | "ii" | "ino" => {
                Some(Self::C)
            }
            _ => None,
        }
    }
}

/// The tokens of a source file. Each token is a slice of the file, which also gives its place.
/// Comments and dead code are left out. A directive or an attribute is one token, and so is the
/// line end that closes a statement of Python.
#[derive(Clone)]
pub struct Tokens<'a> {
    pub language: Language,
    pub rest: &'a str,
    /// The number of brackets that are open.
    pub depth: usize,
    pub conditions: Conditions,
    is_java: bool,
}

pub fn is_line_end(token: &str) -> bool {
    matches!(token, "\n" | "\r")
}

pub fn is_quoted(token: &str) -> bool {
    !is_number(token) && token.trim_start_matches(char::is_alphanumeric).starts_with(['"', '\''])
}

pub fn is_number(token: &str) -> bool {
    token.strip_prefix('.').unwrap_or(token).starts_with(|c: char| c.is_ascii_digit())
}

/// Whether `c` is white space, or one of the marks that editors leave at either end of a file.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\x1a'
}

pub fn line_break_len(text: &str) -> Option<usize> {
    ["\r\n", "\n", "\r"].into_iter().find(|it| text.starts_with(it)).map(str::len)
}

/// `text` up to its first line end.
pub fn first_line(text: &str) -> &str {
    &text[..text.find(['\n', '\r']).unwrap_or(text.len())]
}

/// The text from the start of `first` to the start of `next`, both of which are slices of `text`.
pub fn span<'a>(text: &'a str, first: &str, next: &str) -> &'a str {
    text[offset(text, first)..offset(text, next)].trim_end()
}

impl<'a> Tokens<'a> {
    pub fn new(language: Language, text: &'a str) -> Self {
        Self { language, rest: text, depth: 0, conditions: Conditions::default(), is_java: false }
    }

    /// The tokens of Java source. Java is cut as C is, but a backslash does not carry a comment on
    /// to the next line.
    pub fn of_java(text: &'a str) -> Self {
        Self { is_java: true, ..Self::new(Language::C, text) }
    }

    /// The next token, or an empty one at the end of the file.
    pub fn pull(&mut self) -> &'a str {
        self.next().unwrap_or(self.rest)
    }

    pub fn peek(&self) -> &'a str {
        self.clone().pull()
    }

    /// Moves past the next token if it is `wanted`.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let mut after = self.clone();
        let is_wanted = after.pull() == wanted;
        if is_wanted {
            *self = after;
        }
        is_wanted
    }

    /// Moves past the bracket that closes `open`, which was the last token. Gives what is inside.
    pub fn close(&mut self, open: &'a str) -> Result<&'a str, Diagnostic<'a>> {
        let (inside, depth) = (self.rest, self.depth);
        while let Some(token) = self.next() {
            if self.depth < depth {
                return Ok(&inside[..offset(inside, token)]);
            }
        }
        Err(Diagnostic::new(open, "this bracket is never closed"))
    }

    pub fn skip_the_line(&mut self) {
        self.rest = &self.rest[first_line(self.rest).len()..];
    }

    /// The next token, even if it is in dead code.
    fn cut(&mut self) -> Option<&'a str> {
        let mut first = self.rest.chars().next()?;
        while let Some(len) = self.gap_len(first) {
            self.rest = &self.rest[len..];
            first = self.rest.chars().next()?;
        }
        let token;
        (token, self.rest) = self.rest.split_at(self.token_len(first));
        Some(token)
    }

    /// Moves past the directive that ends this branch of an `#if`, or its whole group, and returns
    /// that directive.
    fn end_of_dead_code(&mut self, is_to_the_end: bool) -> Option<&'a str> {
        let mut nested = 0_usize;
        loop {
            let (before, token) = (self.rest, self.cut()?);
            let starts_a_line = before[..offset(before, token)].contains(['\n', '\r']);
            if !starts_a_line || !token.starts_with('#') {
                continue;
            }
            match conditions::parts(token).0 {
                "if" | "ifdef" | "ifndef" => nested += 1,
                "endif" if nested > 0 => nested -= 1,
                "endif" => return Some(token),
                "else" | "elif" | "elifdef" | "elifndef" if nested == 0 && !is_to_the_end => {
                    return Some(token);
                }
                _ => {}
            }
        }
    }

    /// The length of the white space or the comment that comes next.
    fn gap_len(&self, first: char) -> Option<usize> {
        use Language::*;
        let starts = |text| self.rest.starts_with(text);
        match (first, self.language) {
            ('\n' | '\r', Python) if self.depth == 0 => None,
            _ if is_blank(first) => Some(first.len_utf8()),
            ('\\', _) => line_break_len(&self.rest[1..]).map(|len| len + 1),
            ('/', C) if starts("//") && !self.is_java => Some(self.continued_line_len()),
            ('/', C | Rust) if starts("//") => Some(first_line(self.rest).len()),
            ('/', _) if starts("/*") => Some(self.block_comment_len()),
            ('#', Rust) if starts("#[") || starts("#![") => None,
            ('#', Rust | Python) => Some(first_line(self.rest).len()),
            _ => None,
        }
    }

    /// The length of the rest of the line. In C, a backslash at the end of a line joins the next
    /// line to it, even in a comment.
    fn continued_line_len(&self) -> usize {
        let mut len = 0;
        loop {
            let line = first_line(&self.rest[len..]);
            len += line.len();
            match line_break_len(&self.rest[len..]).filter(|_| line.trim_end().ends_with('\\')) {
                Some(line_break) => len += line_break,
                None => return len,
            }
        }
    }

    /// The length of the block comment that comes next. Only Rust's block comments can be nested.
    fn block_comment_len(&self) -> usize {
        let (bytes, mut depth, mut at) = (self.rest.as_bytes(), 1, 2);
        while depth > 0 && at < bytes.len() {
            (depth, at) = match bytes[at..] {
                [b'*', b'/', ..] => (depth - 1, at + 2),
                [b'/', b'*', ..] if self.language == Language::Rust => (depth + 1, at + 2),
                _ => (depth, at + 1),
            };
        }
        at
    }

    fn token_len(&self, first: char) -> usize {
        match first {
            _ if is_number(self.rest) => self.number_len(),
            '#' if self.language == Language::C => self.directive_len(),
            '#' => self.rest.find([']', '\n']).map_or(1, |at| at + 1),
            '"' | '\'' => self.literal_len(0),
            _ if is_of_a_word(first) => self.word_len(),
            '.' if self.rest.starts_with("...") => 3,
            _ if self.rest.starts_with("..") => 2,
            _ if self.rest.starts_with("::") || self.rest.starts_with("==") => 2,
            _ => first.len_utf8(),
        }
    }

    /// The length of the directive that comes next. A comment that starts on its line may go on
    /// past it, so the comment is left for later.
    fn directive_len(&self) -> usize {
        let line = &self.rest[..self.continued_line_len()];
        let last_comment =
            line.rfind("/*").filter(|&at| !line[..at].contains('"') && !line[..at].contains("//"));
        last_comment.filter(|&at| !line[at..].contains("*/")).unwrap_or(line.len())
    }

    fn number_len(&self) -> usize {
        let is_hex = self.rest.starts_with("0x") || self.rest.starts_with("0X");
        let mut previous = '0';
        let ends = |c: char| {
            let is_an_exponents_sign = matches!((previous, c), ('e' | 'E', '+' | '-')) && !is_hex;
            let is_a_separator = c == '\'' && self.language == Language::C;
            previous = c;
            !(is_of_a_word(c) || c == '.' || is_an_exponents_sign || is_a_separator)
        };
        self.rest.find(ends).unwrap_or(self.rest.len())
    }

    /// The length of the word that comes next, or of a literal that has a prefix, such as `b'a'` or
    /// a raw string.
    fn word_len(&self) -> usize {
        let len = self.rest.find(|c| !is_of_a_word(c)).unwrap_or(self.rest.len());
        let (word, after) = self.rest.split_at(len);
        let raw_end = match (self.language, word) {
            (Language::Rust, "r" | "br") => {
                let hashes = &after[..after.len() - after.trim_start_matches('#').len()];
                after[hashes.len()..]
                    .starts_with('"')
                    .then(|| (hashes.len() + 1, format!("\"{hashes}")))
            }
            (Language::C, "R") if after.starts_with('"') => {
                let open = after.char_indices().take(18).find(|&(_, c)| c == '(');
                open.map(|(at, _)| (at, format!("){}\"", &after[1..at])))
            }
            _ => None,
        };
        let is_a_raw_identifier =
            self.language == Language::Rust && word == "r" && after.starts_with('#');
        match raw_end {
            Some((start, end)) => self.len_through(len + start, &end),
            None if is_a_raw_identifier => {
                "r#".len() + after[1..].find(|c| !is_of_a_word(c)).unwrap_or(after.len() - 1)
            }
            None if len <= 2 && after.starts_with(['"', '\'']) => self.literal_len(len),
            None => len,
        }
    }

    /// The length up to the end of the literal whose quote is at `start`, or to the end of the line
    /// if the literal is not closed.
    fn literal_len(&self, start: usize) -> usize {
        let text = &self.rest[start..];
        let is_long = text.starts_with("\"\"\"") || text.starts_with("'''");
        let quote = &text[..if is_long { 3 } else { 1 }];
        let is_rust = self.language == Language::Rust;
        let mut after = text[1..].chars();
        if is_rust
            && quote == "'"
            && after.next().is_some_and(is_of_a_word)
            && after.next() != Some('\'')
        {
            // This quote starts a lifetime, not a character.
            return start + 1 + text[1..].find(|c| !is_of_a_word(c)).unwrap_or(text.len() - 1);
        }
        let may_span_lines = is_long || (is_rust && quote == "\"");
        let mut chars = text.char_indices().skip(quote.len());
        while let Some((at, c)) = chars.next() {
            match c {
                '\\' if text[at..].starts_with("\\\r\n") => drop(chars.nth(1)),
                '\\' => drop(chars.next()),
                '\n' | '\r' if !may_span_lines => return start + at,
                _ if text[at..].starts_with(quote) => return start + at + quote.len(),
                _ => {}
            }
        }
        self.rest.len()
    }

    fn len_through(&self, start: usize, end: &str) -> usize {
        self.rest[start..].find(end).map_or(self.rest.len(), |at| start + at + end.len())
    }
}

fn is_of_a_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let mut token = self.cut()?;
        while self.language == Language::C && token.starts_with('#') {
            let mut effect = self.conditions.follow(token);
            while let Effect::SkipsABranch | Effect::SkipsTheGroup = effect {
                token = self.end_of_dead_code(matches!(effect, Effect::SkipsTheGroup))?;
                effect = self.conditions.resume(token);
            }
            if let Effect::Shown = effect {
                break;
            }
            token = self.cut()?;
        }
        match token {
            "(" | "[" | "{" => self.depth += 1,
            ")" | "]" | "}" => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        Some(token)
    }
}
