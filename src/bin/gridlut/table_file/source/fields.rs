//! Takes the fields that the flags ask for out of rows, structs or tuples.

use super::super::data::Form;
use super::super::element::Element;
use super::super::{ROW, Request, choices, number::Number};
use crate::{diagnostic::Diagnostic, text};

/// Numbers in reading order.
pub struct Grid<'a> {
    pub open: &'a str,
    pub numbers: Vec<Number<'a>>,
    /// The length of each row, if there are rows.
    pub columns: Option<usize>,
    /// The names of the fields, if the file gives them.
    pub labels: Vec<String>,
}

/// The numbers, how they are grouped, and the type of the values. Indices are converted already.
pub fn select<'a>(
    grid: Grid<'a>,
    element: Element,
    request: Request,
) -> Result<(Vec<Number<'a>>, Form, Element), Diagnostic<'a>> {
    let Grid { open, numbers, columns, labels } = grid;
    let key = request.key.filter(|&key| key != ROW);
    let refuse = |cause: &str| Err(Diagnostic::new(open, cause));
    let width = match columns {
        _ if !request.takes_fields() => {
            let form = columns.filter(|_| !request.is_flattened).map_or(Form::List, Form::Rows);
            return Ok((numbers, form, element));
        }
        Some(width) => width,
        None if key.is_some() && numbers.len() % 2 == 0 => 2,
        None if key.is_some() => {
            return refuse("--key reads a flat array as pairs, and one is cut short");
        }
        None if request.is_of_ranges => 0,
        None => 1,
    };
    let field = |wanted: &str| {
        let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let names = if labels.is_empty() {
            String::new()
        } else {
            format!(", or {}", choices(labels.iter().map(|it| &**it)))
        };
        let found =
            labels.iter().position(|label| label == wanted).or(by_number).filter(|&at| at < width);
        found.ok_or_else(|| {
            Diagnostic::new(
                open,
                format!("no field has the name or number {}", text::quote(wanted)),
            )
            .remedy(format!("choose a number from 1 to {width}{names}"))
        })
    };
    let (key, column) = (key.map(field).transpose()?, request.column.map(field).transpose()?);
    let (indices, value, form) = match (key, column, width) {
        (_, None, 2) if request.is_of_ranges && !request.has_names => {
            (vec![0, 1], None, Form::Ranges)
        }
        (_, None, 3) | (_, Some(_), 3..) if request.is_of_ranges => {
            (vec![0, 1], column.or(Some(2)), Form::Ranges)
        }
        (_, None, 4..) if request.is_of_ranges => {
            return refuse("choose a range's value with --column");
        }
        _ if request.is_of_ranges => {
            return refuse(
                "each range needs brackets around its first index, its last, and perhaps a value",
            );
        }
        (Some(key), None, 2) => (vec![key], Some(1 - key), Form::Pairs),
        (Some(key), Some(_), _) => (vec![key], column, Form::Pairs),
        (None, Some(_), _) | (None, None, 1) => (Vec::new(), column.or(Some(0)), Form::List),
        (_, None, _) => return refuse("choose the field that holds the values with --column"),
    };

    let mut taken = Vec::new();
    for row in numbers.chunks(width) {
        for &at in &indices {
            taken.push(Number::decimal(row[at].at, element.field(at).store(&row[at], None)?));
        }
        taken.push(value.map_or(Number::decimal(row[0].at, 1), |at| row[at]));
    }
    Ok((taken, form, value.map_or(Element::untyped(), |at| element.field(at).clone())))
}
