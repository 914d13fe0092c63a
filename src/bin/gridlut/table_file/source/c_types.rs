//! What the words before a name mean in C and C++.

use super::super::element::{Kind, sized};
use super::super::{is_among, number::is_name};
use super::DEEPEST;
use super::declaration::Declared;
use super::definitions::Definitions;
use super::tokens::{Tokens, span};
use crate::pack::Type::*;

const QUALIFIERS: &str = "static const constexpr constinit volatile extern inline register thread_local \
    typedef using auto new PROGMEM __flash __memx __code";
const BASIC: &str = "signed unsigned char short int long float double bool _Bool";
/// The templates that keep their values in order.
const SEQUENCES: &str = "array to_array vector valarray deque list initializer_list";

pub fn is_a_qualifier(word: &str) -> bool {
    is_among(QUALIFIERS, word)
}

/// The type that `words` spell. Beside a known type, any other word is taken for an attribute.
pub fn of_words<'a>(words: &[&str], definitions: &Definitions<'a>) -> Declared<'a> {
    let words: Vec<&str> = words.iter().copied().filter(|word| !is_a_qualifier(word)).collect();
    let all = words.join(" ");
    let basic: Vec<&str> = words.iter().copied().filter(|word| is_among(BASIC, word)).collect();
    let mut known: Vec<Declared> =
        words.iter().filter_map(|word| of_name(word, definitions)).collect();
    known.extend((!basic.is_empty()).then(|| Declared::named(&basic.join(" "), of_basic(&basic))));
    match known.pop() {
        _ if words.is_empty() => Declared::named("", Kind::Untyped),
        _ if words.iter().any(|word| is_among("struct union class", word)) => {
            Declared::named(&all, Kind::Record)
        }
        Some(only) if known.is_empty() => only,
        _ => Declared::named(&all, Kind::Unknown),
    }
}

fn of_name<'a>(name: &str, definitions: &Definitions<'a>) -> Option<Declared<'a>> {
    let kind = match definitions.type_named(name) {
        Some(Some(defined)) => return Some(defined.clone()),
        Some(None) => Kind::Unknown,
        None if name == "size_t" => {
            Kind::Varying { choices: &[U16, U32, U64], in_c: Some("size_t") }
        }
        None => Kind::Wrapping(sized(name.strip_suffix("_t")?)?),
    };
    Some(Declared::named(name, kind))
}

fn of_basic(words: &[&str]) -> Kind {
    let count = |wanted| words.iter().filter(|&&word| word == wanted).count();
    let size: Vec<&str> =
        words.iter().copied().filter(|word| !is_among("signed unsigned int", word)).collect();
    let varying = |choices, name| Kind::Varying { choices, in_c: Some(name) };
    match (&size[..], count("signed"), count("unsigned")) {
        (["char"], 0, 0) => Kind::one_of(&[I8, U8]),
        (["char"], 1, 0) => Kind::Wrapping(I8),
        (["char"], 0, 1) => Kind::Wrapping(U8),
        (["short"], 0 | 1, 0) => Kind::Wrapping(I16),
        (["short"], 0, 1) => Kind::Wrapping(U16),
        ([], 0 | 1, 0) => varying(&[I16, I32], "int"),
        ([], 0, 1) => varying(&[U16, U32], "unsigned"),
        (["long"], 0 | 1, 0) => varying(&[I32, I64], "long"),
        (["long"], 0, 1) => varying(&[U32, U64], "unsigned long"),
        (["long", "long"], 0 | 1, 0) => Kind::Wrapping(I64),
        (["long", "long"], 0, 1) => Kind::Wrapping(U64),
        (["bool" | "_Bool"], 0, 0) => Kind::Wrapping(Bool),
        (["float"], 0, 0) => Kind::SINGLE,
        (["double"] | ["long", "double"], 0, 0) => Kind::DOUBLE,
        _ => Kind::Unknown,
    }
}

pub fn is_a_sequence(template: &str) -> bool {
    is_among(SEQUENCES, template)
}

/// A type with no name after it, as in a cast or among a template's arguments.
pub fn alone<'a>(
    tokens: &mut Tokens<'a>,
    definitions: &Definitions<'a>,
    depth: usize,
) -> Declared<'a> {
    let mut words = Vec::new();
    while is_name(tokens.peek()) || tokens.peek() == "::" {
        match tokens.pull() {
            "::" => drop(words.pop()),
            template if depth < DEEPEST && tokens.eat("<") => {
                return of_template(template, tokens, definitions, depth + 1);
            }
            word => words.push(word),
        }
    }
    of_words(&words, definitions)
}

/// The type that a template makes. `tokens` are just after its `<`, and are moved past its `>`.
pub fn of_template<'a>(
    template: &'a str,
    tokens: &mut Tokens<'a>,
    definitions: &Definitions<'a>,
    depth: usize,
) -> Declared<'a> {
    let first = alone(tokens, definitions, depth);
    let is_plain = tokens.eat(",") || tokens.peek() == ">";
    let (text, brackets, mut open) = (tokens.rest, tokens.depth, 1);
    let mut end = text;
    // What looked like a template may be a comparison, which never closes.
    while open > 0 && tokens.depth >= brackets && !matches!(tokens.peek(), ";" | "{" | "") {
        end = tokens.pull();
        match end {
            "<" if tokens.depth == brackets && !tokens.eat("<") => open += 1,
            ">" if tokens.depth == brackets => open -= 1,
            _ => {}
        }
    }
    if !is_a_sequence(template) || !is_plain {
        return Declared::named(template, Kind::Record);
    }
    let is_an_array = template == "array";
    let len = if is_an_array { span(text, text, end) } else { &text[..0] };
    let has_spare_braces = is_an_array || first.has_spare_braces;
    Declared { has_spare_braces, ..first.times(definitions.dimension(len)) }
}
