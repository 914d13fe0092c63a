//! `--names`: numbers the distinct spellings among the values. Nothing is evaluated.

use super::{Diagnostic, is_among};
use crate::diagnostic::{SAVE_AS_UTF8, offset};
use crate::pack::{self, Format, Table};
use crate::tokens::{Language, Tokens};
use std::collections::HashMap;

pub struct Names {
    /// The source's language and the array's element type. A sheet has neither.
    code: Option<(Language, String)>,
    texts: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Names {
    pub fn new(code: Option<(Language, String)>) -> Self {
        Self { code, texts: Vec::new(), numbers: HashMap::new() }
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }

    pub fn has(&self, text: &str) -> bool {
        self.numbers.contains_key(text)
    }

    /// The number for a cell of a sheet, or for an element of an array.
    pub fn of_a_value<'a>(&mut self, at: &'a str) -> Result<i128, Diagnostic<'a>> {
        if at.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Diagnostic::new(at, "this name is not UTF-8").remedy(SAVE_AS_UTF8));
        }
        let text = match (&self.code, at.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')))
        {
            // C fills in what the braces leave out.
            (Some(_), _) if at == "{" => self.zero().unwrap_or_default(),
            (Some((language, _)), _) => without_comments(*language, at),
            (None, Some(quoted)) => quoted.replace("\"\"", "\""),
            (None, None) => at.into(),
        };
        Ok(self.number(text))
    }

    pub fn number(&mut self, text: String) -> i128 {
        let next = self.texts.len();
        let number = *self.numbers.entry(text.clone()).or_insert(next);
        self.texts.extend((number == next).then_some(text));
        number as i128
    }

    /// How 0 is written, if the type is sure to have one.
    pub fn zero(&self) -> Option<String> {
        let integers = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";
        match self.code.as_ref()? {
            (Language::C, element) => Some(format!("({element})0")),
            (_, element) => is_among(integers, element).then(|| "0".into()),
        }
    }

    /// The only one that the output can be in, if the names are source code.
    pub fn format(&self) -> Option<Format> {
        self.code
            .as_ref()
            .map(|(language, _)| if *language == Language::C { Format::C } else { Format::Rust })
    }

    pub fn give_to(self, table: Table) -> Result<Table, pack::Error> {
        match self.format().zip(self.code) {
            Some((format, (_, element))) => table.with_expressions(format, &element, self.texts),
            None => table.with_names(self.texts),
        }
    }
}

/// With one space wherever there was a gap.
fn without_comments(language: Language, code: &str) -> String {
    let (mut text, mut end) = (String::new(), 0);
    for token in Tokens::new(language, code) {
        text.extend((offset(code, token) > end).then_some(' '));
        text += token;
        end = offset(code, token) + token.len();
    }
    text
}
