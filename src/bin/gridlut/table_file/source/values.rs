//! The values between the brackets.
//!
//! ```text
//! item = list | "(" item ")" | "(" type ")" item | item "as" type | [ sign ] literal
//! list = "{" item "," ... "}"  in C,  or with "[" or "(" in Rust and Python
//! ```

use super::super::element::{Element, Kind, sized};
use super::super::number::{Number, SIGNS, is_name, is_number};
use super::super::{MOST_NUMBERS, is_among};
use super::declaration::{Declared, worked_on};
use super::definitions::Definitions;
use super::tokens::{Language, Tokens, is_quoted};
use super::{DEEPEST, c_types, rust};
use crate::pack::{Table, Type};
use crate::{remark::Remark, text};

pub enum Item<'a> {
    Number(Number<'a>),
    List(List<'a>),
}

pub struct List<'a> {
    pub open: &'a str,
    pub items: Vec<Item<'a>>,
}

pub struct Parser<'a, 'b> {
    pub tokens: Tokens<'a>,
    definitions: &'b Definitions<'a>,
    chosen: Option<Type>,
    /// The one unknown type that `chosen` has been taken to stand for.
    unknown: Option<String>,
    count: usize,
}

type Parsed<'a, T = Item<'a>> = Result<T, Remark<'a>>;

impl<'a, 'b> Parser<'a, 'b> {
    pub fn new(tokens: Tokens<'a>, definitions: &'b Definitions<'a>, chosen: Option<Type>) -> Self {
        Self { tokens, definitions, chosen, unknown: None, count: 0 }
    }

    pub fn list(&mut self) -> Parsed<'a, List<'a>> {
        match self.operand(0)? {
            Item::List(list) => Ok(list),
            Item::Number(number) => Err(Remark::new(number.at, "this is one value, not a list")),
        }
    }

    /// Python has no `//` comments, but one where no division could stand is harmless.
    pub fn skip_stray_comments(&mut self) {
        while self.tokens.peek() == "/" && self.tokens.rest.trim_start().starts_with("//") {
            self.tokens.next();
            self.tokens.skip_the_line();
        }
    }

    fn item(&mut self, depth: usize) -> Parsed<'a> {
        let mut item = self.operand(depth)?;
        while self.tokens.language == Language::Rust && self.tokens.eat("as") {
            let at = self.tokens.peek();
            let to = rust::type_of(&mut self.tokens, self.definitions, 0);
            item = self.cast(at, &to, item)?;
        }
        Ok(item)
    }

    fn operand(&mut self, depth: usize) -> Parsed<'a> {
        use Language::*;
        let token = self.tokens.pull();
        self.count += 1;
        if depth == DEEPEST {
            return Err(Remark::new(token, "the brackets are nested too deeply"));
        } else if self.count > 4 * MOST_NUMBERS {
            return Err(Remark::new(token, Table::too_many()));
        }
        match (token, self.tokens.language) {
            ("{", C) | ("[", Rust | Python) => {
                self.rest_of_a_list(token, Vec::new(), depth).map(Item::List)
            }
            ("(", C) if self.starts_a_cast() => self.cast_in_c(")", depth),
            ("static_cast", C) if self.tokens.eat("<") => self.cast_in_c(">", depth),
            ("(", _) => self.parenthesised(token, depth),
            (_, C) if is_a_literals_macro(token) && self.tokens.peek() == "(" => {
                self.operand(depth + 1)
            }
            ("&", Rust) => self.operand(depth + 1),
            ("vec", Rust) if self.tokens.eat("!") => self.operand(depth + 1),
            _ => self.signed(token).map(Item::Number),
        }
    }

    /// Either a tuple, or one item in brackets.
    fn parenthesised(&mut self, open: &'a str, depth: usize) -> Parsed<'a> {
        let first = self.item(depth + 1)?;
        match self.tokens.pull() {
            ")" => Ok(first),
            "," if self.tokens.language != Language::C => {
                self.rest_of_a_list(open, vec![first], depth).map(Item::List)
            }
            other => Err(unexpected(other, &first)),
        }
    }

    fn rest_of_a_list(
        &mut self,
        open: &'a str,
        mut items: Vec<Item<'a>>,
        depth: usize,
    ) -> Parsed<'a, List<'a>> {
        let close = match open {
            "{" => "}",
            "[" => "]",
            _ => ")",
        };
        loop {
            self.skip_stray_comments();
            if self.tokens.eat(close) {
                return Ok(List { open, items });
            }
            let item = self.item(depth + 1)?;
            match self.tokens.peek() {
                "" => return Err(Remark::new(open, "this bracket is never closed")),
                next if next != close && !self.tokens.eat(",") => {
                    return Err(unexpected(next, &item));
                }
                _ => items.push(item),
            }
        }
    }

    /// Just inside a bracket. `(A) - 1` is a difference if `A` is a macro.
    fn starts_a_cast(&self) -> bool {
        let first = self.tokens.peek();
        let mut after = self.tokens.clone();
        c_types::alone(&mut after, self.definitions, 0);
        let is_a_value = is_among("true false", first) || self.definitions.is_a_constant(first);
        is_name(first) && !is_a_value && after.eat(")") && !is_among(", } )", after.peek())
    }

    fn cast_in_c(&mut self, close: &str, depth: usize) -> Parsed<'a> {
        let at = self.tokens.peek();
        let to = c_types::alone(&mut self.tokens, self.definitions, 0);
        self.tokens.eat(close);
        let item = self.operand(depth + 1)?;
        self.cast(at, &to, item)
    }

    fn cast(&mut self, at: &'a str, to: &Declared, item: Item<'a>) -> Parsed<'a> {
        let (Item::Number(number), []) = (item, &to.dimensions[..]) else {
            return Err(Remark::new(at, "this is a cast of more than one value"));
        };
        let Element { name, kind } = &to.element;
        if *kind == Kind::Unknown && self.unknown.get_or_insert_with(|| name.clone()) != name {
            let cause = format!(
                "{} is a second unknown type, and --type can settle only one",
                text::quote(name)
            );
            return Err(Remark::new(at, cause));
        }
        to.element.cast(at, &number, self.chosen).map(Item::Number)
    }

    fn signed(&mut self, first: &'a str) -> Parsed<'a, Number<'a>> {
        let token = if first.starts_with(SIGNS) { self.tokens.pull() } else { first };
        let mut number = self.literal(token)?;
        if first.starts_with(SIGNS) && first != "+" {
            let is_c = self.tokens.language == Language::C;
            number = if is_c { number.negated_in_c() } else { number.negated() };
        }
        // Rust can be told to let `0xFF_i8` wrap.
        match token.find(['u', 'i']).and_then(|at| Type::named(&token[at..])) {
            Some(suffix) if !suffix.holds(number.value) => {
                Err(Remark::new(token, format!("{} does not fit its own suffix", number.value)))
            }
            _ => Ok(number),
        }
    }

    fn literal(&self, token: &'a str) -> Parsed<'a, Number<'a>> {
        let refuse = |why: &str| Remark::new(token, format!("{} {why}", text::quote(token)));
        let value = match (token, self.tokens.language) {
            _ if is_number(token) => return Number::parse(token, None),
            ("false", _) | ("False", Language::Python) => 0,
            ("true", _) | ("True", Language::Python) => 1,
            (_, Language::C | Language::Rust) if is_quoted(token) => {
                character(token, self.tokens.language).ok_or_else(|| refuse("is not an integer"))?
            }
            _ if token.starts_with('#') => return Err(directive(token)),
            ("," | "" | ")" | "]" | "}", _) => {
                return Err(Remark::new(token, "a value is missing here"));
            }
            _ if is_name(token) && !is_quoted(token) => {
                return Err(
                    refuse("is a name or a macro, not an integer").remedy("write out its value")
                );
            }
            _ => return Err(refuse("is not an integer")),
        };
        Ok(Number::decimal(token, value.into()))
    }
}

/// Such as `UINT64_C`, which only gives a literal its suffix.
fn is_a_literals_macro(name: &str) -> bool {
    name.strip_suffix("_C").is_some_and(|name| sized(&name.to_lowercase()).is_some())
}

fn directive(token: &str) -> Remark<'_> {
    Remark::new(token, "a directive among the values may leave some of them out")
}

/// Something other than a comma after `item`.
fn unexpected<'a>(token: &'a str, item: &Item) -> Remark<'a> {
    match item {
        _ if token.starts_with('#') => directive(token),
        Item::List(_) => worked_on(token),
        Item::Number(_) => {
            Remark::new(token, "a comma should follow the value: a sum is not worked out")
        }
    }
}

/// The code of a literal such as `'a'` or `'\u{3b1}'`. In C, only ASCII is the same everywhere.
fn character(token: &str, language: Language) -> Option<u32> {
    let (_, inside) = token.strip_suffix('\'')?.split_once('\'')?;
    let mut chars = inside.chars();
    let code = match (chars.next()?, chars.as_str()) {
        (only, "") if only != '\\' && only != char::REPLACEMENT_CHARACTER => only.into(),
        ('\\', "0") => 0,
        ('\\', "t") => 9,
        ('\\', "n") => 10,
        ('\\', "r") => 13,
        ('\\', mark @ ("\\" | "'" | "\"")) => mark.as_bytes()[0].into(),
        ('\\', escape) => {
            let braced = escape.strip_prefix("u{").and_then(|rest| rest.strip_suffix('}'));
            u32::from_str_radix(&braced.or(escape.strip_prefix('x'))?.replace('_', ""), 16).ok()?
        }
        _ => return None,
    };
    (language == Language::Rust || code < 128).then_some(code)
}
