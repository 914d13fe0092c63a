//! `--names`: numbers the distinct spellings among the values. Nothing is evaluated.

use super::element::{BitField, Element};
use super::{Diagnostic, is_among};
use crate::diagnostic::{SAVE_AS_UTF8, offset};
use crate::pack::{self, Table};
use crate::tokens::{Language, Tokens};
use std::collections::HashMap;

pub struct Names {
    /// The source's language and the array's element type. A sheet has neither.
    code: Option<(Language, String)>,
    /// The bits that an unsigned bit-field keeps of each value.
    mask: Option<u64>,
    texts: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Names {
    /// An empty set of names for values of the type `element` in `language`, or for the values of a
    /// sheet. A refusal points `at` the first value.
    pub fn new<'a>(
        language: Option<Language>,
        element: &Element,
        at: &'a str,
    ) -> Result<Self, Diagnostic<'a>> {
        let refusal = |cause: &str| Diagnostic::new(at, cause);
        let code = match (language, element.as_a_result()) {
            (None, _) => None,
            (Some(Language::Python), _) => {
                return Err(refusal("--names reads C, Rust and sheets, and this is Python"));
            }
            (Some(language), Some(name)) => Some((language, name.into())),
            (Some(language), None) => {
                let cause = "--names needs the type of these values, and the file does not name it";
                return Err(refusal(cause).remedy(match language {
                    Language::C => "pack the output of cc -E, which has the type's definition",
                    _ => "put the type's definition in the file with the array",
                }));
            }
        };
        let mask = match element.bit_field {
            // Compilers warn of a bit-field that is too narrow for its enumeration.
            None | Some(BitField { is_an_enumeration: true, .. }) => None,
            Some(BitField { bits, is_signed: Some(false), .. }) => Some(u64::MAX >> (64 - bits)),
            Some(_) => {
                let cause = "--names takes a bit-field only if it is unsigned, or an enumeration";
                return Err(refusal(cause));
            }
        };
        Ok(Self { code, mask, texts: Vec::new(), numbers: HashMap::new() })
    }

    pub fn text(&self, number: i128) -> &str {
        &self.texts[number as usize]
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }

    pub fn has(&self, text: &str) -> bool {
        self.numbers.contains_key(text)
    }

    /// The number of the name in `at`, which is a cell of a sheet or an element of an array.
    pub fn of_a_value<'a>(&mut self, at: &'a str) -> Result<i128, Diagnostic<'a>> {
        if at.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Diagnostic::new(at, "this name is not UTF-8").remedy(SAVE_AS_UTF8));
        }
        let text = match (&self.code, at.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')))
        {
            // C fills in what the braces leave out.
            (Some(_), _) if at == "{" => self.zero().unwrap_or_default(),
            (Some((language, _)), _) => {
                let code = without_comments(*language, at);
                self.mask.map_or(code.clone(), |mask| format!("({code}) & {mask:#x}"))
            }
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

    /// How 0 is written in this type, if the type is sure to have one.
    pub fn zero(&self) -> Option<String> {
        let integers = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";
        match self.code.as_ref()? {
            (Language::C, element) => Some(format!("({element})0")),
            (_, element) => is_among(integers, element).then(|| "0".into()),
        }
    }

    pub fn give_to(self, table: Table) -> Result<Table, pack::Error> {
        match self.code.and_then(|(language, element)| Some((language.format()?, element))) {
            Some((format, element)) => table.with_expressions(format, &element, self.texts),
            None => table.with_names(self.texts),
        }
    }
}

/// `code` without its comments, and with one space wherever there was a gap.
fn without_comments(language: Language, code: &str) -> String {
    let (mut text, mut end) = (String::new(), 0);
    for token in Tokens::new(language, code) {
        text.extend((offset(code, token) > end).then_some(' '));
        text += token;
        end = offset(code, token) + token.len();
    }
    text
}
