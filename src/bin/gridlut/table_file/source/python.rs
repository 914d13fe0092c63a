//! Finds the lists in Python.
//!
//! ```text
//! declaration = name [ ":" type ] "=" wrapper... ( "[" values "]" | "(" values ")" | bytes... ) ")"... line-end
//! wrapper     = "(" | "list(" | "tuple(" | "bytes(" | "array('h'," | "np.array(" | ...
//! ```
//!
//! A keyword argument counts as a declaration too.

use super::super::element::{Element, Kind, fixed, sized};
use super::super::is_among;
use super::super::number::starts_a_number;
use super::super::number::{Number, Radix, is_name};
use super::declaration::{Declaration, Declared, Mutability, Standing};
use super::declaration::{passed_through, path, worked_on};
use super::definitions::Definitions;
use super::quoted::is_bytes;
use super::{DEEPEST, Found};
use crate::diagnostic::{Diagnostic, offset};
use crate::pack::Type::*;
use crate::tokens::{Language, Tokens, is_line_end, is_quoted};

/// The tokens that may stand before a name that is given a value on its own.
const BEFORE_A_NAME: &str = "; : = . (";
/// The calls that make an array, of values that may be computed.
const MAKE_AN_ARRAY: &str = "list tuple bytes bytearray array asarray fromhex arange";

pub fn find(text: &str) -> Found<'_> {
    let mut tokens = Tokens::new(Language::Python, text);
    let (mut declarations, mut previous) = (Vec::new(), "\n");
    while let Some(token) = tokens.next() {
        // After a comma, outside any call, the list would be shared out among several names.
        let may_declare = is_line_end(previous)
            || is_among(BEFORE_A_NAME, previous)
            || (previous == "," && tokens.depth > 0);
        if may_declare && is_name(token) && is_given_a_value(&mut tokens) {
            let is_indented = text[..offset(text, token)].ends_with([' ', '\t', '.', '(']);
            let declaration = declaration(token, &mut tokens, is_indented);
            previous = if declaration.is_some() { "]" } else { "=" };
            declarations.extend(declaration);
        } else {
            previous = token;
        }
    }
    Found { declarations, definitions: Definitions::new(Radix::of(Language::Python), None) }
}

/// Whether an `=` comes next, perhaps after an annotation. If so, `tokens` are moved past it.
fn is_given_a_value(tokens: &mut Tokens) -> bool {
    let mut after = tokens.clone();
    if after.eat(":") && after.depth == 0 {
        while path(&mut after).is_some() || (is_quoted(after.peek()) && after.next().is_some()) {
            if let open @ "[" = after.peek() {
                after.next();
                let _ = after.close(open);
            }
            if !after.eat("|") {
                break;
            }
        }
    }
    let is_given = after.eat("=");
    if is_given {
        *tokens = after;
    }
    is_given
}

/// What stands between the `=` and the values.
#[derive(Default)]
struct Wrappers<'a> {
    /// The element type that is given by the one call that converts the values.
    element: Option<Element>,
    /// The depth inside numpy's call, whose further arguments may give the type.
    numpy: Option<usize>,
    /// The first call that is not known to keep the values.
    unknown: Option<&'a str>,
    outermost: Option<&'a str>,
}

/// Reads the value of an assignment. `tokens` are just after the `=`, and are moved only if a list
/// follows.
fn declaration<'a>(
    name: &'a str,
    tokens: &mut Tokens<'a>,
    is_indented: bool,
) -> Option<Declaration<'a>> {
    let (depth, mut values) = (tokens.depth, tokens.clone());
    // Inside a function, a name in lower case that is given a call or a tuple is seldom a table.
    let is_local = is_indented && name.contains(char::is_lowercase);
    let mut wrappers = Wrappers::default();
    let has_values = wrappers.skip(&mut values).is_some();
    let open = values.peek();
    let first = values.clone().take(DEEPEST).find(|token| !matches!(*token, "(" | "["));
    let has_numbers = first.is_some_and(|it| starts_a_number(it) || is_bytes(it, Language::Python));
    if !has_values || (wrappers.unknown.is_some() && !has_numbers) {
        let is_an_array =
            !is_local && wrappers.outermost.is_some_and(|it| is_among(MAKE_AN_ARRAY, it));
        return is_an_array.then(|| Declaration::not_written_out(name, values, Standing::Array));
    } else if is_local && (wrappers.unknown.is_some() || (open == "(" && !has_numbers)) {
        return None;
    }

    *tokens = values.clone();
    let is_of_bytes = first.is_some_and(|it| is_bytes(it, Language::Python));
    let closed = skip_the_values(tokens);
    if open == "(" && !is_of_bytes && closed.as_ref().is_ok_and(|inside| !holds_values(inside)) {
        return None;
    }
    let ended = end(tokens, depth, &mut wrappers);
    let is_a_set = open == "{" && !starts_a_dict(values.clone());
    let set =
        is_a_set.then(|| Diagnostic::new(open, "braces make a set in Python, which has no order"));
    // `array('h', b'..')` makes one value of several bytes.
    let regroups = wrappers.element.as_ref().is_some_and(|it| it.kind != Kind::Checked(U8));
    let unknown = wrappers.unknown.or(wrappers.outermost.filter(|_| is_of_bytes && regroups));
    // `list({1: 2})` has only the keys.
    let unknown = unknown.or(wrappers.outermost.filter(|_| open == "{" && !is_a_set));
    let is_immutable = match wrappers.outermost {
        Some(function) => is_among("tuple bytes", function),
        None => is_of_bytes && open != "[" || open == "(" && values.clone().nth(1) != Some("["),
    };
    Some(Declaration {
        name,
        declared: Declared::of(wrappers.element.unwrap_or(Element::untyped())),
        standing: if is_a_set { Standing::Other } else { Standing::of(&values) },
        values,
        mutability: if is_immutable { Mutability::Immutable } else { Mutability::Mutable },
        fault: closed.err().or(set).or(unknown.map(passed_through)).or(ended.err()),
    })
}

/// Whether the brace that comes next has a colon after its first item.
pub fn starts_a_dict(mut tokens: Tokens) -> bool {
    let depth = tokens.depth + 1;
    tokens.next();
    while let Some(token) = tokens.next().filter(|_| tokens.depth >= depth) {
        if tokens.depth == depth && (token == ":" || token == ",") {
            return token == ":";
        }
    }
    false
}

/// Moves past a pair of brackets and returns what is inside, or moves past a bytes literal.
fn skip_the_values<'a>(tokens: &mut Tokens<'a>) -> Result<&'a str, Diagnostic<'a>> {
    let open = tokens.pull();
    if !is_bytes(open, Language::Python) {
        return tokens.close(open);
    }
    while is_bytes(tokens.peek(), Language::Python) {
        tokens.next();
    }
    Ok(open)
}

/// Whether round brackets hold a tuple or a list, and not a sum.
fn holds_values(inside: &str) -> bool {
    let mut tokens = Tokens::new(Language::Python, inside);
    let mut is_a_list = inside.trim_start().starts_with(['[', '(']) && inside.contains(',');
    while let Some(token) = tokens.next() {
        is_a_list |= token == "," && tokens.depth == 0;
    }
    is_a_list
}

impl<'a> Wrappers<'a> {
    /// Moves up to the values, if they are written out.
    fn skip(&mut self, tokens: &mut Tokens<'a>) -> Option<()> {
        for _ in 0..DEEPEST {
            let mut inside = tokens.clone();
            match inside.pull() {
                "(" if starts_a_call(inside.clone()) => *tokens = inside,
                "(" | "[" | "{" => return Some(()),
                first if is_bytes(first, Language::Python) => return Some(()),
                _ => {
                    let function = path(tokens).filter(|_| tokens.eat("("))?;
                    self.call(function, tokens);
                }
            }
        }
        None
    }

    /// Notes a call of `function`. `tokens` are just inside its bracket.
    fn call(&mut self, function: &'a str, tokens: &mut Tokens<'a>) {
        self.outermost.get_or_insert(function);
        let element = match function {
            "list" | "tuple" | "const" | "memoryview" => return,
            "bytes" | "bytearray" => Some(Element::new(function, Kind::Checked(U8))),
            "array" if is_quoted(tokens.peek()) => {
                let code = tokens.pull();
                tokens.eat(",");
                Some(Element::new(code, of_type_code(code.trim_matches(['"', '\'']))))
            }
            "array" | "asarray" => {
                self.numpy = Some(tokens.depth);
                // With no dtype, one float makes numpy turn all the values into floats.
                let has_floats = tokens.clone().close(function).is_ok_and(has_floats);
                let kind = if has_floats { Kind::DOUBLE } else { Kind::Varying(&[I32, I64]) };
                Some(Element::new("numpy's default", kind))
            }
            _ => sized(function).map(|known| Element::new(function, Kind::Checked(known))),
        };
        // Two conversions may give the bytes of the values, as `bytes(array('h', ...))` does.
        if element.is_none() || self.element.is_some() {
            self.unknown.get_or_insert(function);
        }
        self.element = element;
    }
}

/// Whether a call comes next that is all there is inside its brackets, and so starts no tuple.
fn starts_a_call(mut tokens: Tokens) -> bool {
    let is_a_call = path(&mut tokens).is_some() && tokens.peek() == "(";
    is_a_call && skip_the_values(&mut tokens).is_ok() && tokens.peek() != ","
}

fn has_floats(text: &str) -> bool {
    let is_a_float = |token| Number::parse(token, Radix::Unknown).is_ok_and(|it| it.is_a_float());
    Tokens::new(Language::Python, text).any(is_a_float)
}

/// Moves past the brackets that are open beyond `depth`, and fails unless that ends the statement.
fn end<'a>(
    tokens: &mut Tokens<'a>,
    depth: usize,
    wrappers: &mut Wrappers,
) -> Result<(), Diagnostic<'a>> {
    while tokens.depth > depth {
        let before = tokens.peek();
        if wrappers.numpy == Some(tokens.depth) && tokens.eat(",") {
            wrappers.element = dtype(tokens).or(wrappers.element.take());
            tokens.eat(",");
        } else if wrappers.element.is_some() && tokens.depth == depth + 1 {
            tokens.eat(",");
        }
        if !tokens.eat(")") {
            return Err(worked_on(before));
        }
    }
    let next = tokens.peek();
    let next_line = tokens.clone().find(|token| !is_line_end(token)).unwrap_or_default();
    match next {
        "," | ")" if depth > 0 => Ok(()),
        _ if is_line_end(next) && is_among("+ - * / % . & | ^ < >", next_line) => {
            Err(worked_on(next_line))
        }
        ";" | "" | "\n" | "\r" => Ok(()),
        _ => Err(worked_on(next)),
    }
}

/// Reads numpy's `dtype` argument, with or without its keyword.
fn dtype(tokens: &mut Tokens) -> Option<Element> {
    if tokens.eat("dtype") {
        tokens.eat("=");
    }
    let name = if is_quoted(tokens.peek()) {
        tokens.pull().trim_matches(['"', '\''])
    } else {
        path(tokens)?
    };
    let code = name.trim_start_matches(['<', '>', '=', '|']);
    let kind = match code {
        "u1" | "u2" | "u4" | "u8" | "i1" | "i2" | "i4" | "i8" => {
            let bits = 8 * (code.as_bytes()[1] - b'0');
            fixed(&format!("{}{bits}", &code[..1])).map_or(Kind::Unknown, Kind::Checked)
        }
        "bool" | "bool_" => Kind::Checked(Bool),
        "int" | "int_" => Kind::Varying(&[I32, I64]),
        "float16" | "half" | "f2" => Kind::Float { bits: 11 },
        "float32" | "single" | "f4" => Kind::SINGLE,
        "float" | "float64" | "double" | "f8" => Kind::DOUBLE,
        _ => sized(code).map_or_else(|| of_type_code(code), Kind::Checked),
    };
    Some(Element::new(name, kind))
}

/// The element type for a type code of Python's module `array`.
fn of_type_code(code: &str) -> Kind {
    match code {
        "b" => Kind::Checked(I8),
        "B" => Kind::Checked(U8),
        "h" => Kind::Checked(I16),
        "H" => Kind::Checked(U16),
        "i" => Kind::Varying(&[I16, I32]),
        "I" => Kind::Varying(&[U16, U32]),
        "l" => Kind::Varying(&[I32, I64]),
        "L" => Kind::Varying(&[U32, U64]),
        "q" => Kind::Checked(I64),
        "Q" => Kind::Checked(U64),
        "f" => Kind::SINGLE,
        "d" => Kind::DOUBLE,
        _ => Kind::Unknown,
    }
}
