//! Reads an array out of C, C++, Rust or Python, with the values that its compiler would store.
//!
//! Each language's grammar finds its [`Declaration`]s. One of those is chosen, its [`values`] are
//! parsed, and [`rows`] lays them out. A file of nothing but lists in brackets is read here too.

mod c;
mod c_types;
mod changes;
mod declaration;
mod definitions;
mod python;
mod rows;
mod rust;
mod tokens;
mod values;

use super::{Request, data::Data, element::Element, is_blank};
use crate::remark::{Remark, offset};
use crate::text;
use declaration::{Declaration, Declared, Standing, worked_on};
use definitions::Definitions;
use rows::Array;
use tokens::{Language, Tokens, is_line_end, starts_a_number};
use values::{Item, List, Parser};

/// The most that brackets, casts or wrappers may be nested.
const DEEPEST: usize = 16;

/// What a grammar makes of a whole file.
struct Found<'a> {
    declarations: Vec<Declaration<'a>>,
    definitions: Definitions<'a>,
}

/// `None` if the text is no source code.
pub fn read<'a>(
    file_name: &str,
    text: &'a str,
    request: Request,
    notes: &mut Vec<Remark<'a>>,
) -> Result<Option<Data<'a>>, Remark<'a>> {
    let Found { declarations, definitions } = find(file_name, text, request);
    let data = match choose(text, declarations, request.array)? {
        Some(declaration) => declared(text, declaration, &definitions, request, notes)?,
        None => match bare(text, request)? {
            Some(data) => data,
            None => return Ok(None),
        },
    };
    let for_sheets = [("--column", request.column.is_some()), ("--radix", request.radix.is_some())];
    match for_sheets.into_iter().find(|&(_, is_given)| is_given) {
        Some((flag, _)) => Err(Remark::new(
            &text[..0],
            format!("{flag} is for plain numbers, and this is source code"),
        )),
        None => Ok(Some(data)),
    }
}

/// The languages declare their arrays in forms that cannot be confused, so the grammar that finds
/// the likeliest one is the file's. The language that its name suggests is tried first.
fn find<'a>(file_name: &str, text: &'a str, request: Request) -> Found<'a> {
    let mut grammars: [fn(&str) -> Found<'_>; 3] = [rust::find, c::find, python::find];
    match file_name.rsplit_once('.').map(|(_, ending)| ending) {
        Some("py") => grammars.swap(0, 2),
        Some("c" | "h" | "cc" | "cpp" | "hpp" | "ino") => grammars.swap(0, 1),
        _ => {}
    }
    let rank = |found: &Found| {
        let rank =
            |it: &Declaration| (request.array.is_some_and(|name| name != it.name), it.standing);
        found.declarations.iter().map(rank).min().unwrap_or((true, Standing::Unlikely))
    };
    let has = |marks: &str| marks.chars().any(|mark| text.contains(mark));
    let may_declare = has("{") || (has("=") && has("[("));
    let mut best = Found { declarations: Vec::new(), definitions: Definitions::default() };
    for grammar in grammars.into_iter().filter(|_| may_declare) {
        let mut found = grammar(text);
        for it in &mut found.declarations {
            it.standing = it.standing.max(Standing::of(&it.values, request.is_of_ranges));
        }
        if best.declarations.is_empty() || rank(&found) < rank(&best) {
            best = found;
        }
        if rank(&best) == (false, Standing::Array) {
            break;
        }
    }
    best
}

/// The one that is `wanted`, or the only one.
fn choose<'a>(
    text: &'a str,
    mut found: Vec<Declaration<'a>>,
    wanted: Option<&str>,
) -> Result<Option<Declaration<'a>>, Remark<'a>> {
    let names = |found: &[Declaration]| {
        text::one_of(&found.iter().take(20).map(|it| text::quote(it.name)).collect::<Vec<_>>())
    };
    if let Some(wanted) = wanted {
        let remedy = if found.is_empty() {
            "leave out --array".into()
        } else {
            format!("choose {}", names(&found))
        };
        found.retain(|it| it.name == wanted);
        if found.is_empty() {
            let cause = format!("no array is named {}", text::quote(wanted));
            return Err(Remark::new(&text[..0], cause).remedy(remedy));
        }
    } else {
        let best = found.iter().map(|it| it.standing).min();
        found.retain(|it| Some(it.standing) == best);
    }
    match &found[..] {
        [first, second, ..] if found.iter().all(|it| it.name == first.name) => {
            Err(Remark::new(second.name, "a second array has that name")
                .remedy("keep only the one that is used"))
        }
        [_, second, ..] => {
            Err(Remark::new(second.name, format!("there are {} arrays", found.len()))
                .remedy(format!("choose one with --array: {}", names(&found))))
        }
        _ => Ok(found.pop()),
    }
}

fn declared<'a>(
    text: &'a str,
    declaration: Declaration<'a>,
    definitions: &Definitions<'a>,
    request: Request,
    notes: &mut Vec<Remark<'a>>,
) -> Result<Data<'a>, Remark<'a>> {
    let Declaration { name, declared, values, is_constant, fault, .. } = declaration;
    let language = values.language;
    fault.map_or(Ok(()), Err)?;
    let list = Parser::new(values, definitions, request.chosen).list()?;
    if !is_constant {
        changes::vet(language, text, name, notes)?;
    }
    // Only C accepts too few values.
    let unsettled = declared.dimensions.iter().find(|it| it.len.is_none() && !it.text.is_empty());
    if let (Some(dimension), Language::C) = (unsettled, language) {
        notes.push(Remark::new(
            dimension.text,
            "note: the file does not settle this length, so the values give it",
        ));
    }
    let origin = format!("the array {}", text::quote(name));
    Array { origin, language, declared, are_ranges: request.is_of_ranges }.data(list)
}

/// A file that is one list, or a list for each row.
fn bare<'a>(text: &'a str, request: Request) -> Result<Option<Data<'a>>, Remark<'a>> {
    let mut tokens = Tokens::new(Language::Rust, text);
    let open = tokens.pull();
    let first = tokens.find(|token| !matches!(*token, "{" | "[" | "("));
    if !matches!(open, "{" | "[" | "(") || !first.is_some_and(starts_a_number) {
        return Ok(None);
    }
    // What matters of the language here is whether `//` starts a comment or divides.
    let language = match open {
        "{" => Language::C,
        _ if text.trim_end_matches(is_blank).ends_with(';') => Language::Rust,
        _ => Language::Python,
    };
    let definitions = Definitions::default();
    let tokens = Tokens::new(language, &text[offset(text, open)..]);
    let (mut parser, mut rows) = (Parser::new(tokens, &definitions, request.chosen), Vec::new());
    loop {
        match parser.tokens.peek() {
            "" => break,
            next if next == open => rows.push(parser.list()?),
            next if is_line_end(next) || next == "," || next == ";" => {
                parser.tokens.next();
                parser.skip_stray_comments();
            }
            next => return Err(worked_on(next)),
        }
    }
    let list = match rows.len() {
        1 if !request.is_of_ranges || matches!(rows[0].items.first(), Some(Item::List(_))) => {
            rows.remove(0)
        }
        _ => List { open, items: rows.into_iter().map(Item::List).collect() },
    };
    let declared = Declared::of(Element::untyped());
    let array =
        Array { origin: "a list".into(), language, declared, are_ranges: request.is_of_ranges };
    array.data(list).map(Some)
}
