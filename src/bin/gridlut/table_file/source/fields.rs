//! Takes the fields that the flags ask for out of rows, structs or tuples.

use super::super::data::Form;
use super::super::element::Element;
use super::super::number::{Notation, Number};
use super::super::{ROW, Request, TUPLE_AS_A_KEY, choices};
use super::members::Members;
use crate::{diagnostic::Diagnostic, text};

type Parsed<'a, T> = Result<T, Diagnostic<'a>>;

/// Numbers in reading order.
pub struct Grid<'a> {
    pub open: &'a str,
    pub numbers: Vec<Number<'a>>,
    /// The length of each row, if there are rows.
    pub columns: Option<usize>,
    /// One for each column, if the struct's definition or the rows' designators give them.
    pub fields: Vec<Field<'a>>,
    /// The type of any column that has no such field.
    pub element: Element,
    pub members: Members<'a>,
    /// A row whose designators are in another order than the first's, where that alone numbers the fields.
    pub reordered_row: Option<&'a str>,
}

pub struct Field<'a> {
    /// It is empty in a tuple.
    pub name: &'a str,
    element: Element,
    /// Why its values are not known. That matters only if it is taken.
    pub fault: Option<Diagnostic<'a>>,
}

/// Where each row's value comes from.
#[derive(Clone, Copy)]
enum Value {
    Field(usize),
    /// The row's own number, from 0.
    Row,
    /// A range with no value has 1.
    One,
}

impl<'a> Field<'a> {
    pub fn new(name: &'a str, element: Element) -> Self {
        Self { name, element, fault: None }
    }
}

/// The numbers, how they are grouped, and the type of the values. Indices are converted already.
pub fn select<'a>(
    mut grid: Grid<'a>,
    request: Request,
) -> Parsed<'a, (Vec<Number<'a>>, Form, Element)> {
    if !request.takes_fields() {
        let form = grid.columns.filter(|_| !request.is_flattened).map_or(Form::List, Form::Rows);
        return Ok((grid.numbers, form, grid.element));
    }
    let width = grid.width(request)?;
    let (indices, value) = grid.roles(request, width)?;
    let value_field = if let Value::Field(place) = value { Some(place) } else { None };
    for &place in indices.iter().chain(&value_field) {
        grid.fields.get_mut(place).and_then(|field| field.fault.take()).map_or(Ok(()), Err)?;
    }
    let untyped = grid.members.blame("its fields have no types for --names to return");
    untyped.filter(|_| request.has_names).map_or(Ok(()), Err)?;

    let mut taken = Vec::new();
    for (row, number) in grid.numbers.chunks(width).zip(0..) {
        for &place in &indices {
            taken.push(index(&row[place], grid.element_of(place))?);
        }
        taken.push(match value {
            Value::Field(place) => row[place],
            Value::Row => Number::decimal(row[0].at, number),
            Value::One => Number::decimal(row[0].at, 1),
        });
    }
    let form = [Form::List, Form::Pairs, Form::Ranges][indices.len()];
    Ok((
        taken,
        form,
        value_field.map_or(Element::untyped(), |place| grid.element_of(place).clone()),
    ))
}

/// A key, or an end of a range, as its field holds it.
fn index<'a>(cell: &Number<'a>, element: &Element) -> Parsed<'a, Number<'a>> {
    match cell.notation {
        Notation::Name if cell.at.starts_with(['(', '[', '{']) && cell.at.contains(',') => {
            Err(Diagnostic::new(cell.at, TUPLE_AS_A_KEY))
        }
        Notation::Name => {
            let cause =
                format!("{} is not a plain number, and a key must be", text::quote(cell.at));
            Err(Diagnostic::new(cell.at, cause).remedy("write out each key's number"))
        }
        _ => Ok(Number::decimal(cell.at, element.store(cell, None)?)),
    }
}

impl<'a> Grid<'a> {
    pub fn of_an_array(
        open: &'a str,
        numbers: Vec<Number<'a>>,
        columns: Option<usize>,
        element: Element,
    ) -> Self {
        let (fields, members) = (Vec::new(), Members::Elsewhere);
        Self { open, numbers, columns, fields, element, members, reordered_row: None }
    }

    fn element_of(&self, place: usize) -> &Element {
        self.fields.get(place).map_or(&self.element, |field| &field.element)
    }

    fn refuse<T>(&self, cause: &str) -> Parsed<'a, T> {
        Err(Diagnostic::new(self.open, cause))
    }

    /// The cells in a row. With `--key`, a flat array holds pairs, unless it is to be reversed.
    fn width(&self, request: Request) -> Parsed<'a, usize> {
        let has_pairs = request.key.is_some_and(|key| key != ROW) && request.column != Some(ROW);
        match self.columns {
            Some(0) => self.refuse("the table is empty"),
            Some(width) => Ok(width),
            None if !has_pairs => Ok(1),
            None if self.numbers.len() % 2 == 0 => Ok(2),
            None => self.refuse("--key reads a flat array as pairs, and one is cut short"),
        }
    }

    /// The places of the fields that give each row's indices, and where its value comes from.
    fn roles(&self, request: Request, width: usize) -> Parsed<'a, (Vec<usize>, Value)> {
        let row_field = self.fields.iter().position(|field| field.name == ROW);
        let key = match (request.key, row_field) {
            (Some(ROW), Some(place)) => {
                let cause = "--key row numbers the rows, and a field has that name too";
                return Err(Diagnostic::new(self.open, cause).remedy(format!(
                    "for that field, give --key {}; for the rows, no --key",
                    place + 1
                )));
            }
            (None | Some(ROW), _) => None,
            (Some(wanted), _) => Some(self.find(wanted, width)?),
        };
        let value = match request.column {
            Some(ROW) if row_field.is_none() => {
                request.validate_reversal().map_err(|cause| Diagnostic::new(self.open, cause))?;
                Some(Value::Row)
            }
            column => column.map(|wanted| self.find(wanted, width)).transpose()?.map(Value::Field),
        };
        if request.is_of_ranges {
            self.validate_order()?;
            return Ok((vec![0, 1], self.value_of_a_range(value, width, request)?));
        }
        Ok(match (key, value, width) {
            (Some(key), None, 2) => (vec![key], Value::Field(1 - key)),
            (Some(key), Some(value), _) => (vec![key], value),
            (None, Some(Value::Row), 1) => (vec![0], Value::Row),
            (None, Some(Value::Row), _) => {
                return self.refuse("choose the field that holds the keys with --key");
            }
            (None, Some(value), _) => (Vec::new(), value),
            (None, None, 1) => (Vec::new(), Value::Field(0)),
            (_, None, _) => {
                return self.refuse("choose the field that holds the values with --column");
            }
        })
    }

    fn value_of_a_range(
        &self,
        chosen: Option<Value>,
        width: usize,
        request: Request,
    ) -> Parsed<'a, Value> {
        match (chosen, width) {
            (Some(Value::Row), 2..) => Ok(Value::Row),
            (None, 2) if !request.has_names => Ok(Value::One),
            (None, 3) => Ok(Value::Field(2)),
            (Some(value), 3..) => Ok(value),
            (None, 4..) => self.refuse("choose a range's value with --column"),
            _ => self.refuse(
                "each range needs brackets around its first index, its last, and perhaps a value",
            ),
        }
    }

    /// The place of the field that has this name, or this number from 1.
    fn find(&self, wanted: &str, width: usize) -> Parsed<'a, usize> {
        let names = || self.fields.iter().map(|field| field.name);
        if let Some(place) = names().position(|name| name == wanted && !name.is_empty()) {
            return Ok(place);
        }
        let number = wanted.parse::<usize>().ok();
        if let Some(number) = number.filter(|number| (1..=width).contains(number)) {
            return self.validate_order().map(|()| number - 1);
        }
        let mut remedy = format!("choose a number from 1 to {width}");
        if names().any(|name| !name.is_empty()) {
            remedy += &format!(", or {}", choices(names()));
        }
        let cause = format!("no field has the name or number {}", text::quote(wanted));
        let blamed = self.members.blame("its fields have no names").filter(|_| number.is_none());
        Err(blamed.unwrap_or(Diagnostic::new(self.open, cause)).remedy(remedy))
    }

    /// Fails unless the fields have the same places in every row.
    fn validate_order(&self) -> Parsed<'a, ()> {
        let Some(row) = self.reordered_row else { return Ok(()) };
        Err(Diagnostic::new(
            row,
            "this row has its fields in another order, so they have no numbers",
        )
        .remedy("choose fields by their names"))
    }
}
