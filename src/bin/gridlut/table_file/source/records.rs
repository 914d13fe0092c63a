//! Matches the cells of each row to the members of a struct or a tuple.

use super::super::element::{Element, Kind};
use super::super::number::{Notation, Number};
use super::super::{MOST_NUMBERS, too_many};
use super::declaration::Declared;
use super::fields::{Field, Grid};
use super::items::{Item, List};
use super::members::{Member, Members, Shape};
use crate::tokens::{Language, is_quoted};
use crate::{diagnostic::Diagnostic, text};

type Parsed<'a, T> = Result<T, Diagnostic<'a>>;

pub struct Records<'a> {
    pub grid: Grid<'a>,
    /// A note on the first row that C fills with zeros.
    pub first_filled: Option<Diagnostic<'a>>,
    language: Language,
    /// The type of each field, where the members are not known.
    unknown: Element,
}

impl<'a> Records<'a> {
    pub fn new(open: &'a str, language: Language, declared: &Declared<'a>) -> Self {
        let members = declared.members.clone();
        let fields = members.known().unwrap_or_default().iter();
        let fields: Vec<Field> = fields.map(|it| Field::new(it.name, it.element.clone())).collect();
        let columns = members.known().map(<[Member]>::len);
        // Only C converts a value that does not fit its field.
        let may_convert = language == Language::C && declared.element.kind != Kind::Untyped;
        let unknown = Element::new("", if may_convert { Kind::Unknown } else { Kind::Untyped });
        let grid = Grid {
            members,
            fields,
            ..Grid::of_an_array(open, Vec::new(), columns, unknown.clone())
        };
        Self { grid, first_filled: None, language, unknown }
    }

    pub fn push(&mut self, row: List<'a>) -> Parsed<'a, ()> {
        let List { open, items, labels, constructor, .. } = row;
        let constructors = &mut self.grid.constructors;
        constructors.extend((constructors.last() != Some(&constructor)).then_some(constructor));
        let cells: Vec<Number> =
            items.into_iter().map(Item::into_a_cell).collect::<Result<_, _>>()?;
        let needs_labels = self.language == Language::Rust && open == "{";
        if labels.len() != cells.len() && (needs_labels || !labels.is_empty()) {
            return Err(Diagnostic::new(
                open,
                "some of these fields have names, and some have none",
            ));
        }
        let members = self.grid.members.clone();
        let cells = match members.known() {
            Some(members) if labels.is_empty() => self.in_order(open, cells, members)?,
            Some(_) => self.by_label(open, &labels, &cells)?,
            None => self.like_the_first(open, &labels, cells)?,
        };
        self.grid.numbers.extend(cells);
        match self.grid.numbers.len() > MOST_NUMBERS {
            true => Err(Diagnostic::new(open, too_many())),
            false => Ok(()),
        }
    }

    /// A cell for each of the `members`, from a row with no designators.
    fn in_order(
        &mut self,
        open: &'a str,
        mut cells: Vec<Number<'a>>,
        members: &[Member],
    ) -> Parsed<'a, Vec<Number<'a>>> {
        let counts = room(members.len(), "field", cells.len());
        let is_short = cells.len() < members.len();
        if cells.len() > members.len() || (is_short && self.language != Language::C) {
            return Err(Diagnostic::new(open, counts));
        }
        // In a row such as `{0}`, every member is 0 wherever the braces were left out.
        let is_all_zero = cells.iter().all(|it| it.notation != Notation::Name && it.value == 0);
        if self.language == Language::C && !is_all_zero {
            validate_braces(open, &cells, members)?;
        }
        if is_short {
            validate_filling(&cells)?;
            let note = || Diagnostic::new(open, format!("note: {counts}, so the rest are 0"));
            self.first_filled.get_or_insert_with(note);
        }
        cells.resize(members.len(), Number::decimal(open, 0));
        Ok(cells)
    }

    /// A cell for each field, from a row in which each of `cells` has one of `labels`.
    fn by_label(
        &mut self,
        open: &'a str,
        labels: &[&'a str],
        cells: &[Number<'a>],
    ) -> Parsed<'a, Vec<Number<'a>>> {
        let mut placed = vec![None; self.grid.fields.len()];
        for (&label, &cell) in labels.iter().zip(cells) {
            let place = self.grid.fields.iter().position(|field| field.name == label);
            let holder = if self.grid.members.known().is_some() { "struct" } else { "first row" };
            let unknown =
                || Diagnostic::new(label, format!("the {holder} has no field of this name"));
            placed[place.ok_or_else(unknown)?] = Some(cell);
        }
        let may_be_filled = self.language == Language::C && self.grid.members.known().is_some();
        for (field, _) in
            self.grid.fields.iter_mut().zip(&placed).filter(|(_, cell)| cell.is_none())
        {
            if !may_be_filled {
                let cause = format!("this row leaves out the field {}", text::quote(field.name));
                return Err(unfilled(&self.grid.members, Diagnostic::new(open, cause)));
            }
            field.fault = field.fault.take().or_else(|| validate_filling(cells).err());
        }
        Ok(placed.into_iter().map(|cell| cell.unwrap_or(Number::decimal(open, 0))).collect())
    }

    /// Where the members are not known, the first row says what the fields are.
    fn like_the_first(
        &mut self,
        open: &'a str,
        labels: &[&'a str],
        cells: Vec<Number<'a>>,
    ) -> Parsed<'a, Vec<Number<'a>>> {
        let grid = &mut self.grid;
        if grid.columns.is_none() {
            grid.columns = Some(cells.len());
            grid.fields =
                labels.iter().map(|label| Field::new(label, self.unknown.clone())).collect();
        }
        let first_len = grid.columns.unwrap_or(0);
        if cells.len() != first_len {
            return Err(unfilled(&grid.members, unequal(open, cells.len(), first_len)));
        } else if labels.len() != grid.fields.len() {
            let cause = "only some rows name their fields, and the struct's order is not known";
            return Err(Diagnostic::new(open, cause));
        } else if labels.is_empty() {
            return Ok(cells);
        } else if !grid.fields.iter().map(|field| field.name).eq(labels.iter().copied()) {
            grid.reordered_row.get_or_insert(open);
        }
        self.by_label(open, labels, &cells)
    }
}

/// Fails unless each cell is sure to go to one member, though C lets inner braces be left out.
fn validate_braces<'a>(open: &'a str, cells: &[Number<'a>], members: &[Member]) -> Parsed<'a, ()> {
    for (place, member) in members.iter().enumerate().filter(|(_, it)| it.shape != Shape::Scalar) {
        let name = text::quote(member.name);
        if cells.len() < members.len() {
            let cause =
                format!("{name} may take several cells, so each field needs one of its own");
            return Err(Diagnostic::new(open, cause));
        }
        let Number { at, notation, .. } = cells[place];
        let is_one_cell = match member.shape {
            _ if at.ends_with('}') => true,
            // No cell follows for the last member to take.
            _ if notation == Notation::Name && place == members.len() - 1 => true,
            Shape::Text => is_quoted(at) && at.ends_with('"'),
            shape => shape == Shape::Unknown,
        };
        if !is_one_cell {
            let cause = format!("{name} is not one value, so it may take the next cells too");
            return Err(Diagnostic::new(at, cause).remedy("give it braces of its own"));
        }
    }
    Ok(())
}

/// Fails unless a short row with these `cells` can be filled with zeros. A macro may stand for two cells.
pub fn validate_filling<'a>(cells: &[Number<'a>]) -> Parsed<'a, ()> {
    match cells.iter().find(|cell| cell.notation == Notation::Name) {
        Some(cell) => Err(Diagnostic::new(
            cell.at,
            "this row is short, and this may stand for several values",
        )
        .remedy("write out the zeros, or pack the output of cc -E")),
        None => Ok(()),
    }
}

/// The refusal of a row that cannot be filled, since the `members` are not known.
fn unfilled<'a>(members: &Members<'a>, at_the_row: Diagnostic<'a>) -> Diagnostic<'a> {
    members.blame("each row must give the same fields").unwrap_or(at_the_row)
}

pub fn room(len: usize, noun: &str, given: usize) -> String {
    let (len, given) = (text::count(len, noun), text::number(given));
    format!("the type has room for {len}, and the brackets hold {given}")
}

pub fn unequal(open: &str, len: usize, first_len: usize) -> Diagnostic<'_> {
    let values = text::count(len, "value");
    Diagnostic::new(open, format!("this row has {values}, and the first has {first_len}"))
}

pub fn without_a_flag(open: &str) -> Diagnostic<'_> {
    Diagnostic::new(
        open,
        "these are structs, tuples or the keys of a set, not the rows of an array",
    )
    .remedy("take one field with --column; pairs with --key 1; or ranges with --ranges")
}
