//! Reads an array out of C, C++, Rust or Python, with the values that its compiler would store.
//!
//! Each language's grammar finds its [`Declaration`]s. One of those is chosen, its [`values`] are
//! parsed, and [`rows`] or [`records`] lays them out. A file of nothing but lists in brackets is read here too.

mod branches;
mod c;
mod c_structs;
mod c_types;
mod choice;
mod declaration;
mod definitions;
mod fields;
mod items;
mod members;
mod mentions;
mod python;
mod quoted;
mod records;
mod rows;
mod rust;
mod statements;
mod values;
mod whole;

use super::number::starts_a_number;
use super::{Request, Taken, element::Element, is_blank, number::Radix};
use crate::diagnostic::{Diagnostic, offset};
use crate::text;
use crate::tokens::{Language, Tokens, is_line_end};
use declaration::{Declaration, Declared, Mutability, PRINT_IT, Standing, worked_on};
use definitions::Definitions;
use items::{Item, List};
use rows::Array;
use values::Parser;

/// The deepest that brackets, casts or wrappers may be nested.
const DEEPEST: usize = 16;

/// What a grammar makes of a whole file.
struct Found<'a> {
    declarations: Vec<Declaration<'a>>,
    definitions: Definitions<'a>,
}

/// Reads a table from source code. Returns `None` if the text is not source code. `ending` is the
/// ending of the file's name.
pub fn read<'a>(
    ending: &str,
    text: &'a str,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Option<Taken<'a>>, Diagnostic<'a>> {
    let Found { declarations, definitions } = find(ending, text, request);
    let taken = match choice::choose(text, declarations, request.array, notes)? {
        Some(declaration) => declared(ending, text, declaration, &definitions, request, notes)?,
        None => match bare(ending, text, request, notes)? {
            Some(taken) => taken,
            None => return refuse_other_code(ending, text).map(|()| None),
        },
    };
    match request.radix {
        Some(_) => {
            Err(Diagnostic::new(&text[..0], "--radix is for plain numbers, and this is code"))
        }
        None => Ok(Some(taken)),
    }
}

/// Finds the declarations in `text`. The ending of the file's name gives its language. Failing
/// that, the languages declare their arrays in forms that cannot be confused, so the grammar that
/// finds the likeliest array wins.
fn find<'a>(ending: &str, text: &'a str, request: Request) -> Found<'a> {
    let languages = match Language::of_ending(ending) {
        Some(language) => vec![language],
        None if matches!(ending, "csv" | "tsv") || !text.contains(['{', '=']) => Vec::new(),
        None => vec![Language::Rust, Language::C, Language::Python],
    };
    let rank = |found: &Found| {
        let rank =
            |it: &Declaration| (request.array.is_some_and(|name| name != it.name), it.standing);
        found.declarations.iter().map(rank).min().unwrap_or((true, Standing::Other))
    };
    let mut best =
        Found { declarations: Vec::new(), definitions: Definitions::new(Radix::Unknown, None) };
    for language in languages {
        let found = match language {
            Language::C => c::find(text, request.target),
            Language::Rust => rust::find(text),
            Language::Python => python::find(text),
        };
        if best.declarations.is_empty() || rank(&found) < rank(&best) {
            best = found;
        }
        if rank(&best) == (false, Standing::Array) {
            break;
        }
    }
    best
}

fn declared<'a>(
    ending: &str,
    text: &'a str,
    declaration: Declaration<'a>,
    definitions: &Definitions<'a>,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Taken<'a>, Diagnostic<'a>> {
    let Declaration { name, declared, values, mutability, fault, .. } = declaration;
    let language = values.language;
    fault.map_or(Ok(()), Err)?;
    let is_a_dict = language == Language::Python && values.peek() == "{";
    let request = if is_a_dict { for_a_dict(values.peek(), request)? } else { request };
    let list = Parser::new(values, definitions, request).list()?;
    if mutability != Mutability::Constant {
        // A tuple may hold lists, and those can change.
        let has_lists = language == Language::Python
            && list.items.iter().any(|it| matches!(it, Item::List(row) if row.open == "["));
        let is_of_rows =
            declared.dimensions.len() > 1 || (language == Language::Python && !is_a_dict);
        let array = mentions::Array {
            name,
            depth: if is_of_rows { list.levels().max(declared.dimensions.len()) } else { 1 },
            is_immutable: mutability == Mutability::Immutable && !has_lists,
            has_references: language == Language::C && ending != "c",
        };
        mentions::validate(language, text, &array)?;
    }
    // Only C accepts too few values.
    let unsettled = declared.dimensions.iter().find(|it| it.len.is_none() && !it.text.is_empty());
    if let (Some(dimension), Language::C) = (unsettled, language) {
        notes.push(Diagnostic::new(
            dimension.text,
            "note: the file does not settle this length, so the values give it",
        ));
    }
    let origin = format!("the array {}", text::quote(name));
    Array { origin, language, declared, request }.take(list, notes)
}

/// The request as it applies to a dict, which is read as rows whose first field is the key. That
/// field is the index, unless `--key` names another.
fn for_a_dict<'a, 'b>(open: &'a str, request: Request<'b>) -> Result<Request<'b>, Diagnostic<'a>> {
    let key = request.key.unwrap_or("1");
    let cause = if request.is_of_ranges {
        "--ranges is not for a dict, which holds keys and values"
    } else if request.is_flattened {
        "--flatten is not for a dict, which holds keys and values"
    } else if request.settled(|_| false).columns().contains(&key) {
        "that field gives the indices; in a dict, field 1 is the key and the values follow it"
    } else {
        return Ok(Request { key: Some(key), ..request });
    };
    Err(Diagnostic::new(open, cause))
}

/// Fails if `text`, in which no array was found, is plainly code, which would be misjudged as a sheet.
fn refuse_other_code<'a>(ending: &str, text: &'a str) -> Result<(), Diagnostic<'a>> {
    let language = Language::of_ending(ending);
    let may_be_code = !matches!(ending, "csv" | "tsv") && text.contains(['{', '(', '=']);
    let has_braces = text.contains('{');
    let mut tokens =
        Tokens::new(language.unwrap_or(Language::Rust), if may_be_code { text } else { "" });
    while let Some(token) = tokens.next() {
        let starts_a_function = || tokens.clone().nth(1) == Some("(");
        let is_code = match token {
            "{" | "(" | "=" => language.is_some(),
            "fn" | "def" => starts_a_function(),
            "match" | "switch" | "return" | "phf" | "phf_map" => has_braces,
            _ => false,
        };
        if is_code {
            return Err(Diagnostic::new(token, "this is source code with no array in it")
                .remedy(format!("a match, a switch or a phf map is not read: {PRINT_IT}")));
        }
    }
    Ok(())
}

/// Reads a file that is one bare list, or a bare list for each row.
fn bare<'a>(
    ending: &str,
    text: &'a str,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Option<Taken<'a>>, Diagnostic<'a>> {
    let mut tokens = Tokens::new(Language::Rust, text);
    let open = tokens.pull();
    let first = tokens.find(|token| !matches!(*token, "{" | "[" | "("));
    if !matches!(open, "{" | "[" | "(") || !first.is_some_and(starts_a_number) {
        return Ok(None);
    }
    // What matters of the language here is whether `//` starts a comment or divides.
    let is_a_dict = open == "{" && python::starts_a_dict(Tokens::new(Language::Rust, text));
    let request = if is_a_dict { for_a_dict(open, request)? } else { request };
    let language = match open {
        _ if is_a_dict => Language::Python,
        "{" => Language::C,
        _ if text.trim_end_matches(is_blank).ends_with(';') => Language::Rust,
        _ => Language::Python,
    };
    let radix = Language::of_ending(ending).map_or(Radix::Unknown, Radix::of);
    let definitions = Definitions::new(radix, request.target);
    let tokens = Tokens::new(language, &text[offset(text, open)..]);
    let has_commas = tokens.clone().any(|token| token == ",");
    let (mut parser, mut rows) = (Parser::new(tokens, &definitions, request), Vec::new());
    parser.is_as_numpy_prints = open == "[" && !has_commas;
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
        1 if !request.is_of_ranges || rows[0].levels() > 1 => rows.remove(0),
        _ => List::new(open, rows.into_iter().map(Item::List).collect()),
    };
    let declared = Declared::of(Element::untyped());
    Array { origin: "a list".into(), language, declared, request }.take(list, notes).map(Some)
}
