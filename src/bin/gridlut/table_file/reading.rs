//! What a grammar takes of a file, and the tables that this comes to.

use super::{Request, data::Data};
use crate::diagnostic::Diagnostic;
use crate::pack::{Element, Format, Storage, Table, Target, Type};

/// The columns that a grammar has taken, before their values are worked out.
pub enum Taken<'a> {
    One(Data<'a>),
    /// The columns of records, each with its name.
    Records(Vec<(String, Data<'a>)>, WholeElement),
}

/// Whether a function can return a whole struct or tuple of the source file.
pub enum WholeElement {
    /// The flags do not ask for all fields of an array of structs or tuples.
    NotWanted,
    /// A function can return the element in this format, which calls the element's type by this
    /// name.
    Possible(Element, Format, String),
    /// No function can return the element, for this reason.
    Impossible(&'static str),
}

pub struct Reading {
    pub contents: Contents,
    /// The only format that the output can be in, if some values are source code.
    pub format: Option<Format>,
    /// How C should keep the packed arrays, so that they lie where the array did.
    pub storage: Option<Storage>,
    /// The target that the file suggests, if the flags leave that open.
    pub target: Option<Target>,
    /// A description of what was taken, for the user to check.
    pub summary: String,
}

pub enum Contents {
    One(Box<Column>),
    /// The columns of records, each with its name.
    Records(Vec<(String, Column)>, WholeElement),
}

pub struct Column {
    pub table: Table,
    /// The array's element type, if it is settled and the look-up is to return it.
    pub result_type: Option<Type>,
    /// The type of the values as the file spells it, if they are names in source code.
    pub type_of_names: Option<String>,
    /// The width of the field, if it is an unsigned bit-field.
    pub bit_field: Option<u32>,
    /// The size in bytes of the values as the file holds them. It is 0 if they are names in source
    /// code.
    pub value_bytes: usize,
    /// The pairs or ranges that the file has, unless it has a list.
    pub rows: Option<Rows>,
}

/// Pairs or ranges, as an array of them would hold them.
#[derive(Clone, Copy)]
pub struct Rows {
    pub count: usize,
    /// What one row is called.
    pub noun: &'static str,
    /// The size in bytes of all the rows' keys or ends.
    pub index_bytes: usize,
}

impl<'a> Taken<'a> {
    /// Works out each column's values. `text` is the whole file.
    pub fn read(
        self,
        text: &'a str,
        request: Request,
        notes: &mut Vec<Diagnostic<'a>>,
    ) -> Result<Reading, Diagnostic<'a>> {
        let all: Vec<&Data> = match &self {
            Self::One(data) => vec![data],
            Self::Records(columns, _) => columns.iter().map(|(_, data)| data).collect(),
        };
        if let Some(empty) = all.iter().find(|data| data.numbers.is_empty()) {
            let what = if all.len() > 1 { &empty.origin } else { "the table" };
            return Err(Diagnostic::new(&text[..0], format!("{what} is empty")));
        }
        let format = all.iter().find_map(|data| data.format_of_names());
        let storage = all[0].is_in_flash.then_some(Storage::Progmem);
        let request = Request { format: request.format.or(format), ..request };
        let (contents, summary) = match self {
            Self::One(data) => {
                let (column, summary) = data.read(text, request, notes)?;
                (Contents::One(Box::new(column)), summary)
            }
            Self::Records(columns, element) => {
                let (columns, summary) = read_each(columns, text, request, notes)?;
                (Contents::Records(columns, element), summary)
            }
        };
        Ok(Reading { contents, format, storage, target: None, summary })
    }
}

/// Reads each of `columns` with its own default. The summary has a line for each.
fn read_each<'a>(
    columns: Vec<(String, Data<'a>)>,
    text: &'a str,
    request: Request,
    notes: &mut Vec<Diagnostic<'a>>,
) -> Result<(Vec<(String, Column)>, String), Diagnostic<'a>> {
    let defaults = request.default.map(|flag| flag.for_each(columns.len())).transpose();
    let defaults = defaults.map_err(|cause| Diagnostic::new(&text[..0], cause))?;
    let (mut read, mut lines) = (Vec::new(), Vec::new());
    for (place, (name, data)) in columns.into_iter().enumerate() {
        let request = Request { default: defaults.as_ref().map(|all| all[place]), ..request };
        let origin = data.origin.clone();
        let in_the_column = |mut diagnostic: Diagnostic<'a>| {
            diagnostic.cause = format!("in {origin}, {}", diagnostic.cause);
            diagnostic
        };
        let (column, summary) = data.read(text, request, notes).map_err(in_the_column)?;
        read.push((name, column));
        lines.push(summary.replace('\n', " "));
    }
    Ok((read, lines.join("\n")))
}
