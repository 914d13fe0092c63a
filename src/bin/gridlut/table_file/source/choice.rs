//! Which of a file's arrays is the table.

use super::super::{COMPILE_IT, choices};
use super::declaration::{Declaration, Standing};
use crate::{diagnostic::Diagnostic, text};

/// The array that is named `wanted`, or else the only array. An array that cannot be read counts
/// like any other.
pub fn choose<'a>(
    text: &'a str,
    found: Vec<Declaration<'a>>,
    wanted: Option<&str>,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<Option<Declaration<'a>>, Diagnostic<'a>> {
    let names = |found: &[Declaration]| choices(found.iter().map(|it| it.name));
    let best = found.iter().map(|it| it.standing).min();
    let is_a_rival =
        |it: &Declaration| wanted.map_or(Some(it.standing) == best, |wanted| it.name == wanted);
    let (mut rivals, others): (Vec<_>, Vec<_>) = found.into_iter().partition(is_a_rival);
    match (&rivals[..], wanted) {
        ([], Some(wanted)) => {
            let cause = format!("no array is named {}", text::quote(wanted));
            let choice = (!others.is_empty()).then(|| format!("choose {}", names(&others)));
            Err(Diagnostic::new(&text[..0], cause)
                .remedy(choice.unwrap_or("leave out --array".into())))
        }
        ([first, second, ..], _) if rivals.iter().all(|it| it.name == first.name) => {
            Err(Diagnostic::new(second.name, "a second array has that name")
                .remedy(format!("keep only the one that is used; for #if, {COMPILE_IT}")))
        }
        ([first, second, ..], _) => {
            let (count, first) = (rivals.len(), text::quote(first.name));
            Err(Diagnostic::new(second.name, format!("there are {count} arrays, from {first} on"))
                .remedy(format!("choose one with --array: {}", names(&rivals))))
        }
        _ => {
            notes.extend(passed_over(&others).filter(|_| wanted.is_none()));
            Ok(rivals.pop())
        }
    }
}

/// A note on the first of `others` that is no array of numbers.
fn passed_over<'a>(others: &[Declaration<'a>]) -> Option<Diagnostic<'a>> {
    let mut passed = others.iter().filter(|it| it.standing == Standing::Other);
    let first = passed.next()?.name;
    let more = match passed.count() {
        0 => String::new(),
        more => format!(", and {more} more"),
    };
    let name = text::quote(first);
    Some(Diagnostic::new(
        first,
        format!("note: passed over {name}, which is no array of numbers{more}"),
    ))
}
