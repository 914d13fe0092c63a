//! Takes the fields that the flags ask for out of rows, structs or tuples.

use super::super::data::{Data, Form};
use super::super::element::{Element, Kind};
use super::super::number::{Notation, Number};
use super::super::request::validate_columns;
use super::super::{ROW, Request, TUPLE_AS_A_KEY, Wanted, choices};
use super::c_types::POINTER;
use super::members::Members;
use crate::pack::Type;
use crate::tokens::Language;
use crate::{diagnostic::Diagnostic, text};

type Parsed<'a, T> = Result<T, Diagnostic<'a>>;

/// The numbers of an array, in reading order, with what is known of its rows.
pub struct Grid<'a> {
    pub open: &'a str,
    pub numbers: Vec<Number<'a>>,
    /// The length of each row, if there are rows.
    pub columns: Option<usize>,
    /// A field for each column, if the struct's definition or the rows' designators give them.
    pub fields: Vec<Field<'a>>,
    /// The type of any column that has no entry in `fields`.
    pub element: Element,
    pub members: Members<'a>,
    /// A row whose designators are in another order than the first row's, where only that order
    /// numbers the fields.
    pub reordered_row: Option<&'a str>,
    /// For structs and tuples, the name before the first row's brackets, and before each that differs
    /// from the last. Only Rust's structs have such names.
    pub constructors: Vec<Option<&'a str>>,
}

pub struct Field<'a> {
    /// The field's name. It is empty in a tuple.
    pub name: &'a str,
    element: Element,
    /// Why the field's values are not known. That matters only if the field is taken.
    pub fault: Option<Diagnostic<'a>>,
}

/// Where each row's value comes from.
#[derive(Clone, Copy)]
enum Value {
    Field(usize),
    /// The row's own number, from 0.
    Row,
    /// The value is 1, as for a range that has no value.
    One,
}

impl<'a> Field<'a> {
    pub fn new(name: &'a str, element: Element) -> Self {
        Self { name, element, fault: None }
    }
}

/// Whether `wanted` means the field of this `name`. Rust's `r#type` is also `type`.
fn is_named(name: &str, wanted: &str) -> bool {
    !name.is_empty() && (name == wanted || name.strip_prefix("r#") == Some(wanted))
}

/// Whether a field of the type `element` holds only integers, which need no names.
fn holds_integers(cells: &[Number], element: &Element) -> bool {
    let is_an_integer = |cell: &Number| cell.notation != Notation::Name && !cell.is_a_float();
    cells.iter().all(is_an_integer)
        && element.name != POINTER
        && !matches!(element.kind, Kind::Float { .. })
}

/// `bool` or `char`, if all `cells` are Rust's literals of one of those. No integer can stand for them.
fn type_of_literals(cells: &[Number]) -> Option<Element> {
    let is_a_character = |cell: &Number| cell.at.starts_with('\'') && cell.at.ends_with('\'');
    if cells.iter().all(|cell| matches!(cell.at, "true" | "false")) {
        return Some(Element::new("bool", Kind::Checked(Type::Bool)));
    }
    cells.iter().all(is_a_character).then(|| Element::new("char", Kind::Checked(Type::U32)))
}

/// A key, or an end of a range, as a field of the type `element` holds it.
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
        Self {
            open,
            numbers,
            columns,
            fields,
            element,
            members,
            reordered_row: None,
            constructors: Vec::new(),
        }
    }

    /// The one table that the flags ask for.
    pub fn select(&mut self, origin: String, request: Request) -> Parsed<'a, Data<'a>> {
        if !request.takes_fields() {
            let form =
                self.columns.filter(|_| !request.is_flattened).map_or(Form::List, Form::Rows);
            let data =
                Data::new(origin, self.element.clone(), std::mem::take(&mut self.numbers), form);
            return Ok(Data { has_names: request.has_names, ..data });
        }
        let width = self.width(request)?;
        let (indices, value) = self.roles(request, width)?;
        let value_field = if let Value::Field(place) = value { Some(place) } else { None };
        for &place in indices.iter().chain(&value_field) {
            self.fields.get_mut(place).and_then(|field| field.fault.take()).map_or(Ok(()), Err)?;
        }
        let untyped = self.members.blame("its fields have no types for --names to return");
        untyped.filter(|_| request.has_names).map_or(Ok(()), Err)?;

        let mut taken = Vec::new();
        for (row, number) in self.numbers.chunks(width).zip(0..) {
            for &place in &indices {
                taken.push(index(&row[place], self.element_of(place))?);
            }
            taken.push(match value {
                Value::Field(place) => row[place],
                Value::Row => Number::decimal(row[0].at, number),
                Value::One => Number::decimal(row[0].at, 1),
            });
        }
        let type_of = |place: Option<usize>| {
            place.map_or(Element::untyped(), |it| self.element_of(it).clone())
        };
        let form = [Form::List, Form::Pairs, Form::Ranges][indices.len()];
        let data = Data::new(origin, type_of(value_field), taken, form);
        Ok(Data { index: type_of(indices.last().copied()), has_names: request.has_names, ..data })
    }

    /// A table for each of the `wanted` fields, with its name or else its number.
    pub fn select_several(
        &mut self,
        wanted: &Wanted,
        language: Language,
        request: Request,
    ) -> Parsed<'a, Vec<(String, Data<'a>)>> {
        let (width, key) = (self.width(request)?, self.key(request)?);
        let is_an_index = |place: usize| Some(place) == key || (request.is_of_ranges && place < 2);
        let places: Vec<usize> = match wanted {
            Wanted::All => (0..width).filter(|&place| !is_an_index(place)).collect(),
            Wanted::Listed(fields) => {
                fields.iter().map(|it| self.find(it, width)).collect::<Parsed<_>>()?
            }
        };
        validate_columns(&places).map_err(|cause| Diagnostic::new(self.open, cause))?;
        let mut columns = Vec::new();
        for place in places {
            let name = self.name_of(place);
            let cells: Vec<Number> =
                self.numbers.iter().copied().skip(place).step_by(width).collect();
            let element = self.element_of(place).clone();
            let has_names = request.has_names && !holds_integers(&cells, &element);
            if element.name == POINTER && !has_names {
                let cause = format!("the field {} is a pointer, not a number", text::quote(&name));
                return Err(Diagnostic::new(cells.first().map_or(self.open, |it| it.at), cause)
                    .remedy("give --names"));
            }
            let own = Request { column: Some(&name), has_names, ..request };
            let mut data = self.select(format!("the field {}", text::quote(&name)), own)?;
            if language == Language::Rust && matches!(element.kind, Kind::Untyped | Kind::Unknown) {
                data.element = type_of_literals(&cells).unwrap_or(element);
            }
            columns.push((name, data));
        }
        Ok(columns)
    }

    /// The name of the field at `place`, or else its number from 1.
    pub fn name_of(&self, place: usize) -> String {
        let name = self.fields.get(place).map(|field| field.name).filter(|name| !name.is_empty());
        name.map_or_else(|| format!("{}", place + 1), String::from)
    }

    pub fn element_of(&self, place: usize) -> &Element {
        self.fields.get(place).map_or(&self.element, |field| &field.element)
    }

    fn refuse<T>(&self, cause: &str) -> Parsed<'a, T> {
        Err(Diagnostic::new(self.open, cause))
    }

    /// The number of cells in a row. With `--key`, a flat array holds pairs, unless it is to be
    /// reversed.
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

    /// The position of the field that `--key` names. It is `None` if the rows are to be numbered.
    pub fn key(&self, request: Request) -> Parsed<'a, Option<usize>> {
        match (request.key, self.fields.iter().position(|field| field.name == ROW)) {
            (Some(ROW), Some(place)) => {
                let cause = "--key row numbers the rows, and a field has that name too";
                Err(Diagnostic::new(self.open, cause).remedy(format!(
                    "for that field, give --key {}; for the rows, no --key",
                    place + 1
                )))
            }
            (None | Some(ROW), _) => Ok(None),
            (Some(wanted), _) => self.find(wanted, self.width(request)?).map(Some),
        }
    }

    /// The positions of the fields that give each row's indices, and where the row's value comes
    /// from.
    fn roles(&self, request: Request, width: usize) -> Parsed<'a, (Vec<usize>, Value)> {
        let row_field = self.fields.iter().position(|field| field.name == ROW);
        let key = self.key(request)?;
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

    /// The position of the field that has the name `wanted`, or that number counted from 1.
    fn find(&self, wanted: &str, width: usize) -> Parsed<'a, usize> {
        let names = || self.fields.iter().map(|field| field.name);
        if let Some(place) = names().position(|name| is_named(name, wanted)) {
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
