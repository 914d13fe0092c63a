//! What the words before a name mean in C and C++.

use super::super::element::{Element, Kind, sized};
use super::super::{is_among, number::is_name};
use super::DEEPEST;
use super::declaration::Declared;
use super::definitions::Definitions;
use super::members::{Member, Members, Shape};
use crate::pack::Type::{self, *};
use crate::pack::internals::CWidths;
use crate::tokens::{Tokens, span};

/// What messages call the type of any pointer.
pub const POINTER: &str = "a pointer";
const QUALIFIERS: &str = "static const constexpr constinit volatile extern inline register thread_local \
    typedef using auto __extension__ __code";
/// The words that put an array in an AVR's flash.
const IN_FLASH: &str = "PROGMEM __flash __flash1 __flash2 __flash3 __flash4 __flash5 __memx";
const BASIC: &str = "signed unsigned char short int long float double bool _Bool";
/// The templates that keep their values in order.
const SEQUENCES: &str = "array to_array vector valarray deque list initializer_list";
/// The templates whose rows have one cell for each argument.
const TUPLES: &str = "pair tuple map unordered_map";

pub fn is_a_qualifier(word: &str) -> bool {
    is_among(QUALIFIERS, word) || is_among(IN_FLASH, word)
}

pub fn is_basic(word: &str) -> bool {
    is_among(BASIC, word)
}

/// Whether `word`, which may be a whole attribute, puts an array in an AVR's flash.
pub fn puts_in_flash(word: &str) -> bool {
    let is_an_attribute = word.starts_with("__attribute") || word.starts_with('[');
    is_among(IN_FLASH, word) || (is_an_attribute && word.contains("progmem"))
}

/// Whether `word` affects the type. No qualifier does, nor any attribute but `mode`.
pub fn is_of_the_type(word: &str) -> bool {
    !is_a_qualifier(word) && (!word.starts_with("__attribute") || word.contains("mode"))
}

/// A pointer type. A pointer is no number, but `--names` can give one back if its type has a
/// `spelling`.
pub fn pointer<'a>(spelling: Option<String>) -> Declared<'a> {
    Declared::of(Element { spelling, ..Element::new(POINTER, Kind::Unknown) })
}

/// The type that `words` spell. Beside a known type, any other word is taken for an attribute.
pub fn of_words<'a>(words: &[&str], definitions: &Definitions<'a>) -> Declared<'a> {
    let words: Vec<&str> = words.iter().copied().filter(|word| is_of_the_type(word)).collect();
    let declared = meaning(&words, definitions);
    let tagged = words.windows(2).find(|pair| is_among("struct union class", pair[0]));
    let defined = words.iter().find(|word| of_name(word, definitions).is_some());
    let type_name = match (tagged, defined) {
        // A `typedef` of an array is no name for its elements.
        _ if !declared.dimensions.is_empty() => return declared,
        (Some(pair), _) => Some(pair.join(" ")),
        (None, Some(&name)) => Some(name.into()),
        (None, None) => unknown(&words).in_c,
    };
    Declared { type_name, ..declared }
}

/// The type that `words` mean, where each of them affects the type.
fn meaning<'a>(words: &[&str], definitions: &Definitions<'a>) -> Declared<'a> {
    let basic: Vec<&str> = words.iter().copied().filter(|word| is_basic(word)).collect();
    let mut known: Vec<Declared> =
        words.iter().filter_map(|word| of_name(word, definitions)).collect();
    known.extend((!basic.is_empty()).then(|| Declared::of(of_basic(&basic, definitions.c_widths))));
    let has_a_mode = words.iter().any(|word| word.starts_with("__attribute"));
    match known.pop() {
        _ if words.is_empty() => Declared::named("", Kind::Untyped),
        tagged if words.iter().any(|word| is_among("struct union class", word)) => {
            match tagged.filter(|it| it.dimensions.is_empty() && known.is_empty()) {
                Some(defined) if defined.element.kind == Kind::Record => defined,
                other => Declared::record(
                    &words.join(" "),
                    other.map_or(Members::Elsewhere, |it| it.members),
                ),
            }
        }
        Some(only) if known.is_empty() && !has_a_mode => only,
        _ => Declared::of(unknown(words)),
    }
}

fn unknown(words: &[&str]) -> Element {
    let argument = |word: &&str| {
        let inside = word.split_once('(')?.1.strip_suffix(')')?;
        sized(inside.trim().strip_suffix("_t")?)
    };
    let kind = words.iter().find_map(argument).map_or(Kind::Unknown, Kind::InAMacro);
    // Beside one other word, those in capitals are macros for attributes.
    let mut names: Vec<&str> = words.iter().copied().filter(|word| !word.contains('(')).collect();
    if names.len() > 1 {
        names.retain(|name| name.contains(char::is_lowercase));
    }
    let in_c = match names[..] {
        [_] | ["enum", _] if kind == Kind::Unknown => Some(names.join(" ")),
        _ => None,
    };
    Element { in_c: in_c.filter(|name| name.is_ascii()), ..Element::new(words.join(" "), kind) }
}

fn of_name<'a>(path: &str, definitions: &Definitions<'a>) -> Option<Declared<'a>> {
    let name = path.rsplit("::").next()?.trim_start();
    // The standard names are tried first, since a system's headers define them in terms of `int`.
    if let Some(known) = name.strip_suffix("_t").and_then(sized) {
        return Some(Declared::named(name, Kind::Wrapping(known)));
    }
    let element = match (definitions.type_named(name), name) {
        (Some(Some(defined)), _) => return Some(defined.clone()),
        (Some(None), _) => {
            let members =
                definitions.condition_on(name).map_or(Members::Elsewhere, Members::NotUnderstood);
            return Some(Declared { members, ..Declared::of(unknown(&[path])) });
        }
        (None, "size_t") => varying(name, &[U16, U32, U64], definitions.c_widths.size_t),
        // These are Arduino's types. Its `word` is `unsigned` in some cores, and `uint16_t` in
        // others.
        (None, "byte") => Element::new(name, Kind::Wrapping(U8)),
        (None, "word") if definitions.c_widths.int == Some(16) => {
            Element::new(name, Kind::Wrapping(U16))
        }
        (None, "word") => Element::new(name, Kind::Varying(&[U16, U32])),
        (None, _) => return None,
    };
    Some(Declared::of(element))
}

/// A type that the compiler chooses among `choices`, unless the target has settled its `bits`.
fn varying(name: &str, choices: &'static [Type], bits: Option<u32>) -> Element {
    let settled = choices.iter().find(|choice| Some(choice.bits()) == bits);
    let kind = settled.map_or(Kind::Varying(choices), |&known| Kind::Wrapping(known));
    Element { in_c: Some(name.into()), ..Element::new(name, kind) }
}

fn of_basic(words: &[&str], widths: CWidths) -> Element {
    let count = |wanted| words.iter().filter(|&&word| word == wanted).count();
    let size: Vec<&str> =
        words.iter().copied().filter(|word| !is_among("signed unsigned int", word)).collect();
    let kind = match (&size[..], count("signed"), count("unsigned")) {
        // A compiler's flag can give `char` a sign or none, whatever the target.
        (["char"], 0, 0) => return varying("char", &[I8, U8], None),
        ([], 0 | 1, 0) => return varying("int", &[I16, I32], widths.int),
        ([], 0, 1) => return varying("unsigned", &[U16, U32], widths.int),
        (["long"], 0 | 1, 0) => return varying("long", &[I32, I64], widths.long),
        (["long"], 0, 1) => return varying("unsigned long", &[U32, U64], widths.long),
        (["char"], 1, 0) => Kind::Wrapping(I8),
        (["char"], 0, 1) => Kind::Wrapping(U8),
        (["short"], 0 | 1, 0) => Kind::Wrapping(I16),
        (["short"], 0, 1) => Kind::Wrapping(U16),
        (["long", "long"], 0 | 1, 0) => Kind::Wrapping(I64),
        (["long", "long"], 0, 1) => Kind::Wrapping(U64),
        (["bool" | "_Bool"], 0, 0) => Kind::Wrapping(Bool),
        (["float"], 0, 0) => Kind::SINGLE,
        (["double"] | ["long", "double"], 0, 0) => Kind::DOUBLE,
        _ => Kind::Unknown,
    };
    Element::new(words.join(" "), kind)
}

pub fn is_a_sequence(template: &str) -> bool {
    is_among(SEQUENCES, template)
}

/// Reads a type with no name after it, as in a cast or among a template's arguments.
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
    let (arguments, first) = (tokens.rest, alone(tokens, definitions, depth));
    if let Some(members) =
        is_among(TUPLES, template).then(|| tuple(&first, tokens, definitions, depth)).flatten()
    {
        let spelling = format!("std::{template}<{}", span(arguments, arguments, tokens.rest));
        let type_name = is_among("pair tuple", template).then_some(spelling);
        return Declared { type_name, ..Declared::record(template, members) };
    }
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

/// The members of a tuple whose `first` argument has been read. `tokens` are moved past its `>`, unless
/// some argument is not understood.
fn tuple<'a>(
    first: &Declared<'a>,
    tokens: &mut Tokens<'a>,
    definitions: &Definitions<'a>,
    depth: usize,
) -> Option<Members<'a>> {
    // A constructor takes one cell for each member, so no braces can be left out.
    let member = |declared| Member { shape: Shape::Scalar, ..Member::new("", declared) };
    let (mut after, mut members) = (tokens.clone(), vec![member(first.clone())]);
    while after.eat(",") {
        members.push(member(alone(&mut after, definitions, depth)));
    }
    after.eat(">").then(|| {
        *tokens = after;
        Members::Known(members.into())
    })
}
