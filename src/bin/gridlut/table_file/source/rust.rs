//! Finds the arrays in Rust.
//!
//! ```text
//! declaration = ( "static" | "const" | "let" ) name [ ":" type ] "=" wrapper... "[" values "]" ")"... ";"
//! wrapper     = "&" | "vec!" | "Box::new(" | TupleStruct "("
//! ```

use super::super::element::{Kind, fixed};
use super::super::is_among;
use super::super::number::is_name;
use super::super::number::{Radix, starts_a_number};
use super::declaration::{Declaration, Declared, Mutability, Standing};
use super::declaration::{passed_through, path, worked_on};
use super::definitions::Definitions;
use super::members::{Member, Members};
use super::quoted::is_bytes;
use super::{DEEPEST, Found};
use crate::diagnostic::offset;
use crate::pack::Type::*;
use crate::tokens::{Language, Tokens, span};

pub fn find(text: &str) -> Found<'_> {
    let mut tokens = Tokens::new(Language::Rust, text);
    let (mut declarations, mut definitions) =
        (Vec::new(), Definitions::new(Radix::of(Language::Rust), None));
    // Whether a `#[cfg]` stands before the current item, which may then be left out in favour of
    // one from another file.
    let mut condition = None;
    while let Some(keyword) = tokens.next() {
        if is_a_condition(keyword) {
            condition = Some(keyword);
        } else if keyword == "type" {
            let name = tokens.pull();
            if tokens.eat("=") {
                let declared = type_of(&mut tokens, &definitions, 0);
                definitions.define_type(name, Some(declared).filter(|_| condition.is_none()));
            }
        } else if keyword == "struct" {
            let (name, open) = (tokens.pull(), tokens.peek());
            if is_among("{ (", open) {
                let record = record(name, &mut tokens, &definitions, 0);
                let members = condition.take().map_or(record.members, Members::NotUnderstood);
                definitions.define_type(name, Some(Declared::record(name, members)));
            }
        } else if matches!(keyword, "static" | "const" | "let") {
            declarations.extend(declaration(keyword, &mut tokens, &definitions));
        }
        condition = condition.filter(|_| !matches!(keyword, ";" | "{" | "}"));
    }
    Found { declarations, definitions }
}

fn is_a_condition(token: &str) -> bool {
    token.strip_prefix("#[").is_some_and(|rest| rest.replace(' ', "").starts_with("cfg("))
}

fn declaration<'a>(
    keyword: &str,
    tokens: &mut Tokens<'a>,
    definitions: &Definitions<'a>,
) -> Option<Declaration<'a>> {
    tokens.eat("ref");
    let is_mutable = tokens.eat("mut");
    let name = Some(tokens.pull()).filter(|name| is_name(name))?;
    let (mut declared, mut spelled) = (Declared::named("", Kind::Untyped), None);
    if keyword != "let" && tokens.peek() != ":" {
        return None;
    } else if tokens.eat(":") {
        let text = tokens.rest;
        declared = type_of(tokens, definitions, 0);
        spelled = Some(&text[..offset(text, tokens.rest)]);
    }
    tokens.eat("=").then_some(())?;

    let (depth, start) = (tokens.depth, tokens.clone());
    let is_local = keyword == "let";
    let mutability = match (is_mutable || start.clone().take(2).eq(["&", "mut"]), is_local) {
        (true, _) => Mutability::Mutable,
        (false, true) => Mutability::Immutable,
        (false, false) => Mutability::Constant,
    };
    let Some(unknown) = wrappers(tokens, spelled) else {
        let is_of_numbers = !matches!(declared.element.kind, Kind::Unknown | Kind::Untyped);
        let is_an_array = !is_local && !declared.dimensions.is_empty() && is_of_numbers;
        return is_an_array.then(|| Declaration::not_written_out(name, start, Standing::Array));
    };
    // Inside a function, a call that is passed a list is seldom a table.
    if unknown.is_some() && is_local {
        return None;
    }
    let values = tokens.clone();
    let open = tokens.pull();
    let closed = if open == "[" { tokens.close(open).map(drop) } else { Ok(()) };
    while tokens.depth > depth && (tokens.eat(")") || tokens.eat(",")) {}
    let next = tokens.peek();
    let fault = closed.err().or(unknown.map(passed_through));
    let fault = fault.or((next != ";" && !next.is_empty()).then(|| worked_on(next)));
    Some(Declaration { name, declared, standing: Standing::of(&values), values, mutability, fault })
}

/// Moves up to the bracket around the values, if there is one. Returns the first call that is not
/// known to keep the values.
fn wrappers<'a>(tokens: &mut Tokens<'a>, spelled_type: Option<&str>) -> Option<Option<&'a str>> {
    let mut unknown = None;
    for _ in 0..DEEPEST {
        while tokens.eat("&") || tokens.eat("mut") || tokens.eat("*") {}
        if is_bytes(tokens.peek(), Language::Rust) {
            return Some(unknown);
        } else if tokens.peek() == "[" {
            let has_numbers = || {
                tokens
                    .clone()
                    .take(DEEPEST)
                    .find(|it| !matches!(*it, "[" | "("))
                    .is_some_and(starts_a_number)
            };
            return (unknown.is_none() || has_numbers()).then_some(unknown);
        }
        let first = tokens.peek();
        let last = path(tokens)?;
        let is_a_struct =
            last.starts_with(char::is_uppercase) && spelled_type.is_none_or(|it| it.contains(last));
        let is_known = match tokens.pull() {
            "!" if last == "vec" => return Some(unknown),
            "!" => false,
            "(" => is_a_struct || matches!((first, last), ("Box", "new") | ("Vec", "from")),
            // In a struct with named fields, the first field is taken for the array.
            "{" if is_name(tokens.pull()) && tokens.eat(":") => false,
            _ => return None,
        };
        unknown = unknown.or((!is_known).then_some(last));
    }
    None
}

/// Reads the type of a struct or a tuple, whose bracket comes next.
fn record<'a>(
    name: &str,
    tokens: &mut Tokens<'a>,
    definitions: &Definitions<'a>,
    depth: usize,
) -> Declared<'a> {
    let open = tokens.pull();
    let mut inside = Tokens::new(Language::Rust, tokens.close(open).unwrap_or(&open[..0]));
    let mut members = Vec::new();
    while !inside.peek().is_empty() {
        while inside.peek().starts_with('#') {
            let attribute = inside.pull();
            if is_a_condition(attribute) {
                return Declared::record(name, Members::NotUnderstood(attribute));
            }
        }
        if inside.eat("pub") && inside.clone().take(2).any(|it| is_among("crate super in", it)) {
            let open = inside.pull();
            let _ = inside.close(open);
        }
        let label = if open == "{" { inside.pull() } else { "" };
        inside.eat(":");
        members.push(Member::new(label, type_of(&mut inside, definitions, depth + 1)));
        if !inside.eat(",") && !inside.peek().is_empty() {
            return Declared::record(name, Members::NotUnderstood(inside.peek()));
        }
    }
    Declared::record(name, Members::Known(members.into()))
}

/// Reads the type that comes next. A wrapper such as `Aligned<[u8; 4]>` has the type of its
/// argument.
pub fn type_of<'a>(
    tokens: &mut Tokens<'a>,
    definitions: &Definitions<'a>,
    depth: usize,
) -> Declared<'a> {
    let text = tokens.rest;
    let mut declared = unspelled_type(tokens, definitions, depth);
    if declared.dimensions.is_empty() && declared.element.kind != Kind::Untyped {
        // A function that returns a reference must say for how long.
        let spelling = span(text, text, tokens.rest).trim().replace("&'static ", "&");
        declared.element.spelling = Some(spelling.replace('&', "&'static "));
    }
    declared
}

fn unspelled_type<'a>(
    tokens: &mut Tokens<'a>,
    definitions: &Definitions<'a>,
    depth: usize,
) -> Declared<'a> {
    while tokens.eat("&")
        || tokens.eat("mut")
        || (tokens.peek().starts_with('\'') && tokens.next().is_some())
    {}
    let text = tokens.rest;
    match tokens.peek() {
        "(" if depth < DEEPEST => record("a tuple", tokens, definitions, depth),
        open @ "[" if depth < DEEPEST => {
            tokens.next();
            let inside = tokens.close(open).unwrap_or(&text[..0]);
            let mut inside = Tokens::new(Language::Rust, inside);
            let element = type_of(&mut inside, definitions, depth + 1);
            inside.eat(";");
            element.times(definitions.dimension(inside.rest))
        }
        _ => {
            let name = path(tokens).unwrap_or_default();
            if depth >= DEEPEST || !tokens.eat("<") {
                let defined = definitions.type_named(name).flatten().cloned();
                return defined.unwrap_or_else(|| Declared::named(name, primitive(name)));
            }
            let mut arguments = vec![type_of(tokens, definitions, depth + 1)];
            while tokens.eat(",") {
                arguments.push(type_of(tokens, definitions, depth + 1));
            }
            tokens.eat(">");
            let array = arguments.iter().position(|it| !it.dimensions.is_empty());
            match (name, array) {
                ("Vec", _) => arguments.swap_remove(0).times(definitions.dimension(&name[..0])),
                (_, Some(array)) => arguments.swap_remove(array),
                (_, None) => Declared::named(name, Kind::Unknown),
            }
        }
    }
}

fn primitive(name: &str) -> Kind {
    match name {
        "usize" => Kind::Varying(&[U16, U32, U64]),
        "isize" => Kind::Varying(&[I16, I32, I64]),
        "char" => Kind::Checked(U32),
        "f32" => Kind::SINGLE,
        "f64" => Kind::DOUBLE,
        "_" => Kind::Untyped,
        _ => fixed(name).map_or(Kind::Unknown, Kind::Checked),
    }
}
