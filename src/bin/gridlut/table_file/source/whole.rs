//! Describes an array's struct or tuple, so that a function can return a whole one.

use super::super::{Request, Wanted, WholeElement};
use super::declaration::Declared;
use super::fields::Grid;
use crate::diagnostic::Diagnostic;
use crate::pack::{Element, Fields};
use crate::tokens::Language;

/// The whole element of an array with the type `declared`, whose values are in `grid`.
pub fn element<'a>(
    grid: &Grid<'a>,
    declared: &Declared,
    language: Language,
    request: Request,
) -> Result<WholeElement, Diagnostic<'a>> {
    let (Some(Wanted::All), Some(format)) = (request.records(), language.format()) else {
        return Ok(WholeElement::NotWanted);
    };
    let constructor = match grid.constructors[..] {
        [] => return Ok(WholeElement::NotWanted),
        _ if request.is_of_ranges => {
            return Ok(WholeElement::Impossible("the ends of the ranges are not kept"));
        }
        _ if request.scale.is_some() => {
            return Ok(WholeElement::Impossible("the values are scaled"));
        }
        [constructor] => constructor,
        _ => return Ok(WholeElement::Impossible("the rows are built in different ways")),
    };
    let type_name = match language {
        Language::C => declared.type_name.as_deref(),
        _ => declared
            .element
            .spelling
            .as_deref()
            .filter(|it| !it.starts_with(['&', '_']))
            .or(constructor),
    };
    let Some(type_name) = type_name else {
        return Ok(WholeElement::Impossible("the file gives its type no name"));
    };
    let mut element = Element::new(format, type_name, fields(grid, language));
    if let Some(constructor) = constructor {
        element = element.constructor(constructor);
    }
    if let Some(place) = grid.key(request)? {
        element = element.key(place, &grid.name_of(place), grid.element_of(place).as_a_result());
    }
    Ok(WholeElement::Possible(element, format, type_name.into()))
}

/// How the output fills in the element's fields. Where the struct is not known, it does so as the
/// rows do.
fn fields(grid: &Grid, language: Language) -> Fields {
    let have_names = grid.fields.first().is_some_and(|field| !field.name.is_empty());
    match grid.members.known() {
        _ if !have_names => Fields::InOrder,
        // C++ has no designators before C++20.
        Some(members) if members.iter().any(|member| member.is_constant) => Fields::InOrder,
        Some(_) if language == Language::C => Fields::Assigned,
        _ => Fields::ByName,
    }
}
