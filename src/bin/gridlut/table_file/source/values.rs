//! The values between the brackets.
//!
//! ```text
//! item = list | "(" item ")" | "(" type ")" item | item "as" type | [ sign ] literal
//! list = "{" [ "[" index "]" "=" ] item "," ... "}"  in C
//!      | "[" item "," ... "]" | "(" item "," ... ")" | bytes...  in Rust and Python
//! ```

use super::super::element::{Element, Kind, fixed, sized};
use super::super::number::{GIVE_NAMES, Number, Radix, SIGNS, is_name, is_number};
use super::super::{COMPILE_IT, MOST_NUMBERS, Request, TUPLE_AS_A_KEY, is_among};
use super::declaration::{Declared, PRINT_IT, worked_on};
use super::definitions::Definitions;
use super::items::{Item, List};
use super::quoted::{self, character, is_bytes};
use super::{DEEPEST, c_types, rust};
use crate::diagnostic::{Diagnostic, offset};
use crate::pack::Type;
use crate::text;
use crate::tokens::{Language, Tokens, is_quoted};
use std::{collections::HashSet, ptr};

pub struct Parser<'a, 'b> {
    pub tokens: Tokens<'a>,
    /// The whole text that the parser will read.
    source: &'a str,
    /// Whether white space alone lies between the values.
    pub is_as_numpy_prints: bool,
    definitions: &'b Definitions<'a>,
    chosen: Option<Type>,
    /// Whether an item may be any code at all, which is then kept as a name.
    takes_any_code: bool,
    takes_fields: bool,
    /// Whether a dict's keys are the indices. A key that is given two values is then refused later.
    indexes_by_first_field: bool,
    /// The one unknown type that `chosen` has been taken to stand for.
    unknown: Option<String>,
    count: usize,
}

type Parsed<'a, T = Item<'a>> = Result<T, Diagnostic<'a>>;

impl<'a, 'b> Parser<'a, 'b> {
    pub fn new(tokens: Tokens<'a>, definitions: &'b Definitions<'a>, request: Request) -> Self {
        // With a scale, `--type` is the type of the products.
        let chosen = request.chosen.filter(|_| request.scale.is_none());
        let takes_fields = request.takes_fields();
        Self {
            source: tokens.rest,
            takes_any_code: takes_fields || request.has_names,
            takes_fields,
            indexes_by_first_field: request.key == Some("1"),
            tokens,
            is_as_numpy_prints: false,
            definitions,
            chosen,
            unknown: None,
            count: 0,
        }
    }

    pub fn list(&mut self) -> Parsed<'a, List<'a>> {
        match self.operand(0)? {
            Item::List(list) => Ok(list),
            other => Err(Diagnostic::new(other.at(), "this is one value, not a list")),
        }
    }

    /// Moves past `//` comments in Python. It has none, but one where no division could stand is
    /// harmless.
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
            return Err(Diagnostic::new(token, "the brackets are nested too deeply"));
        } else if self.count > 4 * MOST_NUMBERS {
            return Err(Diagnostic::new(token, crate::table_file::too_many()));
        }
        match (token, self.tokens.language) {
            ("{", C) | ("[", Rust | Python) => {
                self.rest_of_a_list(token, Vec::new(), depth).map(Item::List)
            }
            ("{", Python) if depth == 0 => self.dict(token).map(Item::List),
            (_, Rust)
                if depth == 1
                    && self.takes_fields
                    && token.starts_with(char::is_uppercase)
                    && is_among("{ (", self.tokens.peek()) =>
            {
                let open = self.tokens.pull();
                let fields = self.rest_of_a_list(open, Vec::new(), depth)?;
                Ok(Item::List(List { constructor: Some(token), ..fields }))
            }
            ("(", C) if self.starts_a_cast() => self.cast_in_c(")", depth),
            ("static_cast", C) if self.tokens.eat("<") => self.cast_in_c(">", depth),
            ("(", _) => self.parenthesised(token, depth),
            (_, C) if is_a_literals_macro(token) && self.tokens.peek() == "(" => {
                self.operand(depth + 1)
            }
            (_, language) if is_bytes(token, language) => self.bytes(token).map(Item::List),
            ("&", Rust) if depth < 2 && self.tokens.peek() != "&" => self.operand(depth),
            ("vec", Rust) if self.tokens.eat("!") && self.tokens.peek() == "[" => {
                self.operand(depth)
            }
            _ => self.signed(token).map(Item::Number),
        }
    }

    /// Reads a bytes literal, and any that follow it, since Python joins them.
    fn bytes(&mut self, open: &'a str) -> Parsed<'a, List<'a>> {
        let language = self.tokens.language;
        let mut numbers = quoted::bytes(open, language)?;
        while is_bytes(self.tokens.peek(), language) && numbers.len() <= MOST_NUMBERS {
            numbers.extend(quoted::bytes(self.tokens.pull(), language)?);
        }
        Ok(List::new(open, numbers.into_iter().map(Item::Number).collect()))
    }

    /// Reads a dict. Each key and its value make a row. The fields of a value that is a tuple
    /// follow the key.
    fn dict(&mut self, open: &'a str) -> Parsed<'a, List<'a>> {
        let (mut rows, mut keys) = (Vec::new(), HashSet::new());
        while !self.tokens.eat("}") {
            let key = match self.item(2)? {
                Item::Number(key) if self.indexes_by_first_field || keys.insert(key.value) => {
                    Item::Number(key)
                }
                Item::Number(key) => {
                    return Err(Diagnostic::new(key.at, "this key replaces an earlier one"));
                }
                tuple => return Err(Diagnostic::new(tuple.at(), TUPLE_AS_A_KEY)),
            };
            if !self.tokens.eat(":") {
                return Err(self.unexpected(self.tokens.peek(), &key));
            }
            let (at, value) = (key.at(), self.element(1)?);
            if self.tokens.peek() != "}" && !self.tokens.eat(",") {
                return Err(self.unexpected(self.tokens.peek(), &value));
            }
            let fields = if let Item::List(tuple) = value { tuple.items } else { vec![value] };
            rows.push(Item::List(List::new(at, [vec![key], fields].concat())));
        }
        Ok(List::new(open, rows))
    }

    /// Reads one item. Where any code is taken, the item is all up to the next comma, and is a name
    /// unless it is a list or a number.
    fn element(&mut self, depth: usize) -> Parsed<'a> {
        if !self.takes_any_code {
            return self.item(depth);
        }
        let mut code = self.tokens.clone();
        let parsed = self.item(depth);
        let (first, brackets) = (code.peek(), code.depth);
        let mut last = None;
        let is_at_its_end = |code: &Tokens| {
            code.peek().is_empty() || (code.depth == brackets && is_among(", ) ] }", code.peek()))
        };
        while !is_at_its_end(&code) {
            let token = code.pull();
            if token.starts_with('#') {
                return Err(directive(token));
            } else if self.definitions.is_a_list(token) {
                return Err(Diagnostic::new(token, "this macro stands for several values")
                    .remedy(COMPILE_IT));
            }
            last = Some(token);
        }
        let Some(last) = last else { return parsed };
        let text = &self.source[offset(self.source, first)..offset(self.source, last) + last.len()];
        let is_all = ptr::eq(self.tokens.peek(), code.peek());
        self.tokens = code;
        Ok(match parsed {
            Ok(Item::Number(number)) if is_all => Item::Number(Number { at: text, ..number }),
            Ok(Item::List(list)) if is_all => Item::List(List { code: Some(text), ..list }),
            Err(diagnostic) if depth < 2 && is_among("{ [", first) => return Err(diagnostic),
            _ => Item::Number(Number::name(text)),
        })
    }

    /// Moves past the name of a struct's field, if one comes next.
    fn label(&mut self) -> Option<&'a str> {
        let mut after = self.tokens.clone();
        let (label, mark) = match self.tokens.language {
            Language::C if after.eat(".") => (after.pull(), "="),
            // gcc takes `name: value` in C too.
            Language::C | Language::Rust => (after.pull(), ":"),
            Language::Python => return None,
        };
        (is_name(label) && after.eat(mark)).then(|| {
            self.tokens = after;
            label
        })
    }

    /// Reads an item of a list, with any index that C gives before it.
    fn member(&mut self, depth: usize) -> Parsed<'a> {
        match (self.tokens.language, self.tokens.peek()) {
            (Language::C, "[") => {}
            (Language::C, dot @ ".") => {
                return Err(Diagnostic::new(
                    dot,
                    "a designator is read only as '.name =' in a row",
                ));
            }
            _ => return self.element(depth),
        }
        let at = self.tokens.pull();
        let inside = self.tokens.close(at)?;
        let (first, last) = inside.split_once("...").unwrap_or((inside, inside));
        let [first, last] = [first, last].map(|text| self.definitions.dimension(text).len);
        let indices = first.zip(last).map(|(first, last)| first..last.saturating_add(1));
        let Some(indices) = indices.filter(|it| !it.is_empty()) else {
            return Err(
                Diagnostic::new(at, "the file does not settle this index").remedy(COMPILE_IT)
            );
        };
        if !self.tokens.eat("=") {
            return Err(Diagnostic::new(self.tokens.peek(), "an '=' should follow the index")
                .remedy("give each row braces of its own, as in [1] = {[2] = 7}"));
        }
        Ok(Item::Designated { at, indices, item: Box::new(self.element(depth)?) })
    }

    /// Whether the next value follows as numpy prints it: after a space, with any sign close up.
    fn is_set_apart(&self) -> bool {
        let next = self.tokens.rest.trim_start();
        let digits = next.strip_prefix('-').unwrap_or(next);
        self.is_as_numpy_prints
            && next != self.tokens.rest
            && (is_number(digits) || next.starts_with('['))
    }

    /// Reads what is in round brackets: either a tuple, or one item.
    fn parenthesised(&mut self, open: &'a str, depth: usize) -> Parsed<'a> {
        let first = self.element(depth + 1)?;
        match self.tokens.pull() {
            ")" => Ok(first),
            "," if self.tokens.language != Language::C => {
                self.rest_of_a_list(open, vec![first], depth).map(Item::List)
            }
            other => Err(self.unexpected(other, &first)),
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
        let mut labels = Vec::new();
        loop {
            self.skip_stray_comments();
            if self.tokens.eat(close) {
                return Ok(List { labels, ..List::new(open, items) });
            }
            labels.extend((depth > 0).then(|| self.label()).flatten());
            let item = self.member(depth + 1)?;
            match self.tokens.peek() {
                "" => return Err(Diagnostic::new(open, "this bracket is never closed")),
                next if next != close && !self.tokens.eat(",") && !self.is_set_apart() => {
                    return Err(self.unexpected(next, &item));
                }
                _ => items.push(item),
            }
        }
    }

    /// Whether a cast starts here, just inside a bracket. `(A) - 1` is a difference if `A` is a
    /// macro.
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
            return Err(Diagnostic::new(at, "this is a cast of more than one value"));
        };
        let Element { name, kind, .. } = &to.element;
        if *kind == Kind::Unknown && self.unknown.get_or_insert_with(|| name.clone()) != name {
            let cause = format!(
                "{} is a second unknown type, and --type can settle only one",
                text::quote(name)
            );
            return Err(Diagnostic::new(at, cause).remedy(COMPILE_IT));
        }
        to.element.cast(at, &number, self.chosen).map(Item::Number)
    }

    fn signed(&mut self, first: &'a str) -> Parsed<'a, Number<'a>> {
        let token = if first.starts_with(SIGNS) { self.tokens.pull() } else { first };
        let mut number = self.literal(token)?;
        if first.starts_with(SIGNS) && first != "+" {
            let is_c = self.tokens.language == Language::C;
            let has_16_bit_int = self.definitions.c_widths.int == Some(16);
            number = if is_c { number.negated_in_c(has_16_bit_int) } else { number.negated() };
        }
        // Rust can be told to let `0xFF_i8` wrap.
        match token.find(['u', 'i']).and_then(|at| fixed(&token[at..])) {
            Some(suffix) if !suffix.holds(number.value) => {
                Err(Diagnostic::new(token, format!("{} does not fit its own suffix", number.value)))
            }
            _ => Ok(number),
        }
    }

    /// The diagnostic for a `token` other than a comma after `item`.
    fn unexpected(&self, token: &'a str, item: &Item) -> Diagnostic<'a> {
        match item {
            _ if token.starts_with('#') => directive(token),
            _ if token == "..." => Diagnostic::new(token, "some values were left out here")
                .remedy("save the table with numpy's savetxt"),
            Item::List(_) => worked_on(token),
            _ => Diagnostic::new(token, "a comma should follow the value: a sum is not worked out")
                .remedy(self.remedy_for_code()),
        }
    }

    /// What to do about a value that is a name or a sum.
    fn remedy_for_code(&self) -> String {
        match self.tokens.language {
            Language::Python => PRINT_IT.into(),
            _ => format!("{COMPILE_IT}; or {GIVE_NAMES}"),
        }
    }

    fn literal(&self, token: &'a str) -> Parsed<'a, Number<'a>> {
        let refuse = |why: &str| Diagnostic::new(token, format!("{} {why}", text::quote(token)));
        let value = match (token, self.tokens.language) {
            _ if is_number(token) => return Number::parse(token, self.definitions.radix),
            (_, Language::C)
                if is_arduinos_binary(token) && !self.definitions.is_a_constant(token) =>
            {
                return Number::parse(&token[1..], Radix::Given(2));
            }
            ("false", _) | ("False", Language::Python) => 0,
            ("true", _) | ("True", Language::Python) => 1,
            (_, Language::C | Language::Rust) if is_quoted(token) => {
                character(token, self.tokens.language).ok_or_else(|| refuse("is not an integer"))?
            }
            _ if token.starts_with('#') => return Err(directive(token)),
            ("," | "" | ")" | "]" | "}", _) => {
                return Err(Diagnostic::new(token, "a value is missing here"));
            }
            _ if is_name(token) && !is_quoted(token) => {
                return Err(
                    refuse("is a name or a macro, not an integer").remedy(self.remedy_for_code())
                );
            }
            _ => return Err(refuse("is not an integer")),
        };
        Ok(Number::decimal(token, value.into()))
    }
}

/// Whether `name` is one of the macros `B0` to `B11111111`, which Arduino's core defines.
fn is_arduinos_binary(name: &str) -> bool {
    let digits = name.strip_prefix('B').unwrap_or_default();
    (1..=8).contains(&digits.len()) && digits.chars().all(|c| c.is_digit(2))
}

/// Whether `name` is a macro such as `UINT64_C`, which only gives a literal its suffix.
fn is_a_literals_macro(name: &str) -> bool {
    name.strip_suffix("_C").is_some_and(|name| sized(&name.to_lowercase()).is_some())
}

fn directive(token: &str) -> Diagnostic<'_> {
    Diagnostic::new(token, "a directive among the values may leave some of them out")
        .remedy(COMPILE_IT)
}
