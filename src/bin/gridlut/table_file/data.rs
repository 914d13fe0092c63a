//! What a grammar found, and how that becomes a table.

use super::element::{BitField, Element, Kind, within};
use super::number::{GIVE_A_SCALE, Number};
use super::result_type::OwnType;
use super::{Column, Request, line_number, list, names::Names};
use crate::pack::{self, ErrorKind, Format, Table};
use crate::tokens::Language;
use crate::{diagnostic::Diagnostic, text};

pub struct Data<'a> {
    /// Where in the file the numbers come from, such as "the array 'sine'".
    pub origin: String,
    /// The file's language. A sheet has none.
    pub language: Option<Language>,
    pub element: Element,
    /// The type of the keys, or of the ranges' ends.
    pub index: Element,
    pub is_in_flash: bool,
    /// The numbers, in reading order.
    pub numbers: Vec<Number<'a>>,
    pub form: Form,
    /// A sentence on which row is index 0, where the file numbers its rows otherwise.
    pub first_row: Option<String>,
    /// Whether the values are names, even those that look like numbers.
    pub has_names: bool,
    /// What the file itself gives an index with no entry.
    pub fallback: Option<Fallback<'a>>,
}

#[derive(Clone, Copy)]
pub enum Fallback<'a> {
    Value(Number<'a>),
    Index,
}

/// How the numbers are grouped.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    List,
    /// The numbers are rows of a grid, each with this number of values.
    Rows(usize),
    /// The numbers come in twos: a key, and then its value.
    Pairs,
    /// The numbers come in threes: a first index, a last index and a value.
    Ranges,
}

impl Form {
    /// How many numbers make one entry. The last of them is the entry's value.
    pub fn group_len(self) -> usize {
        match self {
            Self::List | Self::Rows(_) => 1,
            Self::Pairs => 2,
            Self::Ranges => 3,
        }
    }
}

impl<'a> Data<'a> {
    pub fn new(origin: String, element: Element, numbers: Vec<Number<'a>>, form: Form) -> Self {
        Self {
            origin,
            language: None,
            element,
            index: Element::untyped(),
            is_in_flash: false,
            numbers,
            form,
            first_row: None,
            has_names: false,
            fallback: None,
        }
    }

    /// The only format that the output can be in, if the values are names in source code.
    pub fn format_of_names(&self) -> Option<Format> {
        self.language.filter(|_| self.has_names).and_then(Language::format)
    }

    /// The table, and a summary of it for the user to check. `text` is the whole file.
    pub fn read(
        self,
        text: &str,
        request: Request,
        notes: &mut Vec<Diagnostic<'a>>,
    ) -> Result<(Column, String), Diagnostic<'a>> {
        let no_names_yet = || Names::new(self.language, &self.element, self.numbers[0].at);
        let mut names = self.has_names.then(no_names_yet).transpose()?;
        let own_type = self.own_type(request);
        if names.is_none() {
            self.validate_type(request, own_type)?;
        }
        let (values, worst_rounding) = self.values(request, own_type, names.as_mut())?;
        let mut summary = match &names {
            Some(names) => self.summary_of_names(&values, names.len()),
            None => self.summary_of_numbers(&values, request, worst_rounding),
        };
        if request.scale.is_none() && names.is_none() {
            notes.extend(self.conversions(&values));
            notes.extend(self.doubt_about_int().filter(|_| request.target.is_none()));
        }
        let absent = match &mut names {
            Some(names) => self.default_among_names(request, &values, names)?,
            None => self.default_among_numbers(request)?,
        };
        summary += &self.sentence_on_the_default(absent, names.as_ref(), request);

        let (rows, value_bytes) = (self.rows(&values), self.value_bytes(&values));
        let table = self.table(values).and_then(|table| match (names, own_type.named) {
            (Some(names), _) => names.give_to(table),
            (None, Some((format, name))) => table.with_declared_type(format, name),
            (None, None) => Ok(table),
        });
        let table = table.and_then(|table| table.with_default(absent));
        let bit_field = match self.element.bit_field {
            Some(BitField { bits, is_signed: Some(false), .. }) => Some(bits),
            _ => None,
        };
        let column = Column {
            table: table.map_err(|error| self.diagnostic(text, &error))?,
            result_type: own_type.settled,
            type_of_names: self.format_of_names().and(self.element.as_a_result()).map(String::from),
            bit_field,
            value_bytes,
            rows,
        };
        Ok((column, summary))
    }

    fn validate_type(&self, request: Request, own_type: OwnType) -> Result<(), Diagnostic<'a>> {
        let (Element { name, kind, .. }, first) = (&self.element, self.numbers[0].at);
        let float = match kind {
            Kind::Float { .. } => Some(first),
            Kind::Untyped | Kind::Unknown | Kind::Record if self.language.is_some() => {
                self.numbers.iter().find(|it| it.is_a_float()).map(|it| it.at)
            }
            _ => None,
        };
        if let Some(at) = float.filter(|_| request.scale.is_none()) {
            let cause = "these values are floating-point, and a look-up gives integers";
            return Err(Diagnostic::new(at, cause).remedy(GIVE_A_SCALE));
        }
        let is_open = self.language == Some(Language::C) && kind.is_open();
        if is_open && request.allows_an_error && own_type.is_kept {
            let name = if name.is_empty() { "it".into() } else { text::quote(name) };
            let cause =
                format!("an allowed error needs a settled type, and the file leaves {name} open");
            return Err(Diagnostic::new(first, cause)
                .remedy("say what that type is with --type; for an int, --target does too"));
        }
        Ok(())
    }

    /// An integer for each number, and the furthest that `--scale` has rounded one.
    fn values(
        &self,
        request: Request,
        own_type: OwnType,
        mut names: Option<&mut Names>,
    ) -> Result<(Vec<i128>, f64), Diagnostic<'a>> {
        let (mut values, mut worst_rounding) = (Vec::with_capacity(self.numbers.len()), 0.0);
        let is_left_to_c = self.element.kind.is_open()
            && self.element.bit_field.is_none()
            && matches!(own_type.named, Some((Format::C, _)));
        let group_len = self.form.group_len();
        for (at, number) in self.numbers.iter().enumerate() {
            let is_an_index = at % group_len < group_len - 1;
            values.push(match (&mut names, request.scale) {
                _ if is_an_index && number.places() > 0 => {
                    return Err(Diagnostic::new(number.at, "an index must be a whole number"));
                }
                _ if is_an_index && number.value < 0 => {
                    let cause = format!("{} is negative, so it is no index", number.value);
                    return Err(Diagnostic::new(number.at, cause));
                }
                _ if is_an_index => number.as_written()?,
                (Some(names), _) => names.of_a_value(number.at)?,
                (None, Some(scale)) => {
                    let rounded = scale.apply(&self.element.store_real(number)?)?;
                    worst_rounding = rounded.error.max(worst_rounding);
                    let value = rounded.value;
                    request.chosen.map_or(Ok(value), |chosen| within(number, value, chosen))?
                }
                (None, None) if is_left_to_c => {
                    self.element.store(number, None).or_else(|_| number.as_written())?
                }
                (None, None) => self.element.store(number, request.chosen)?,
            });
        }
        Ok((values, worst_rounding))
    }

    fn table(&self, values: Vec<i128>) -> Result<Table, pack::Error> {
        match self.form {
            Form::List => list(&values),
            Form::Rows(columns) => list(&values)?.with_columns(columns),
            Form::Pairs => Table::from_pairs(values.chunks(2).map(|it| (it[0], it[1]))),
            Form::Ranges => Table::from_ranges(values.chunks(3).map(|it| (it[0]..=it[1], it[2]))),
        }
    }

    /// Turns the packer's `error` about a table into a diagnostic at its place in the file, whose
    /// contents are `text`.
    fn diagnostic(&self, text: &str, error: &pack::Error) -> Diagnostic<'a> {
        let place = |entry: usize| self.numbers[entry * self.form.group_len()].at;
        match error.kind() {
            ErrorKind::InvalidTable { position, conflict: Some(other) } => {
                let line = line_number(text, place(other));
                let name = |entry: usize| {
                    text::quote(self.numbers[(entry + 1) * self.form.group_len() - 1].at)
                };
                let cause = match self.has_names {
                    true => format!(
                        "an index is given two values, {} and {}",
                        name(other),
                        name(position)
                    ),
                    false => error.to_string(),
                };
                Diagnostic::new(place(position), format!("{cause}: here and on line {line}"))
            }
            ErrorKind::InvalidTable { position, .. } => {
                Diagnostic::new(place(position), error.to_string())
            }
            _ => Diagnostic::new(place(0), error.to_string()),
        }
    }
}
