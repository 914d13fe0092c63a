//! What a grammar found, and how that becomes a table.

use super::element::{Element, Kind, within};
use super::number::{GIVE_A_SCALE, Notation, Number};
use super::{Reading, Request, line_number, source::Language};
use crate::pack::{Table, table::Fault};
use crate::{remark::Remark, text};

pub struct Data<'a> {
    /// Such as "the array 'sine'".
    pub origin: String,
    /// A sheet has none.
    pub language: Option<Language>,
    pub element: Element,
    /// In reading order.
    pub numbers: Vec<Number<'a>>,
    pub form: Form,
    /// A sentence on which row is index 0, where the file numbers its rows otherwise.
    pub first_row: Option<String>,
}

/// How the numbers are grouped.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    List,
    /// Of so many values each.
    Rows(usize),
    /// A key, and then its value.
    Pairs,
    /// A first index, a last index and a value.
    Ranges,
}

impl Form {
    /// The numbers that make one entry. The last of them is its value.
    fn group_len(self) -> usize {
        match self {
            Self::List | Self::Rows(_) => 1,
            Self::Pairs => 2,
            Self::Ranges => 3,
        }
    }
}

impl<'a> Data<'a> {
    /// `text` is the file.
    pub fn read(
        self,
        text: &str,
        request: Request,
        notes: &mut Vec<Remark<'a>>,
    ) -> Result<Reading, Remark<'a>> {
        self.validate_type(request)?;
        let (values, worst_rounding) = self.values(request)?;
        if request.scale.is_none() {
            notes.extend(self.conversions(&values));
        }
        notes.extend(self.doubt_about_int().filter(|_| request.target.is_none()));
        let (table, shape) = self.table(text, values)?;

        let mut summary = self.summary(&table, &shape, request);
        summary.extend(self.first_row.iter().map(|sentence| format!("\n{sentence}")));
        if request.scale.is_some() {
            summary +=
                &format!("\nThey are scaled, and the worst rounding is {worst_rounding:.3}.");
        }
        let declared = match self.element.kind {
            Kind::Wrapping(known) | Kind::Checked(known) => Some(known),
            _ => None,
        };
        Ok(Reading {
            table,
            declared: declared.filter(|_| self.keeps_its_type(request)),
            declared_in_c: self.returned_in_c(request).map(String::from),
            summary,
        })
    }

    /// Whether the look-up stands in for the array, and so returns the array's own type.
    fn keeps_its_type(&self, request: Request) -> bool {
        self.form.group_len() == 1 && request.scale.is_none() && request.chosen.is_none()
    }

    /// The name of the type, if C output returns it as declared, so that the compiler converts.
    fn returned_in_c(&self, request: Request) -> Option<&str> {
        self.element.in_c.as_deref().filter(|_| request.is_for_c && self.keeps_its_type(request))
    }

    fn validate_type(&self, request: Request) -> Result<(), Remark<'a>> {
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
            return Err(Remark::new(at, cause).remedy(GIVE_A_SCALE));
        }
        let is_open = self.language == Some(Language::C) && kind.is_open();
        if is_open && request.allows_an_error && self.keeps_its_type(request) {
            let cause = format!(
                "an allowed error needs a settled type, and the file leaves {} open",
                text::quote(name)
            );
            return Err(Remark::new(first, cause)
                .remedy("say what that type is with --type; for an int, --target does too"));
        }
        Ok(())
    }

    /// An integer for each number, and the furthest that `--scale` has rounded one.
    fn values(&self, request: Request) -> Result<(Vec<i128>, f64), Remark<'a>> {
        let (mut values, mut worst_rounding) = (Vec::with_capacity(self.numbers.len()), 0.0);
        let is_left_to_c = self.element.kind.is_open() && self.returned_in_c(request).is_some();
        let group_len = self.form.group_len();
        for (at, number) in self.numbers.iter().enumerate() {
            let is_an_index = at % group_len < group_len - 1;
            values.push(match request.scale {
                _ if is_an_index && number.places() > 0 => {
                    return Err(Remark::new(number.at, "an index must be a whole number"));
                }
                _ if is_an_index => self.element.store(number, None)?,
                Some(scale) => {
                    let rounded = scale.apply(&self.element.store_real(number)?)?;
                    worst_rounding = rounded.error.max(worst_rounding);
                    let value = rounded.value;
                    request.chosen.map_or(Ok(value), |chosen| within(number, value, chosen))?
                }
                None if is_left_to_c => {
                    self.element.store(number, None).or_else(|_| number.as_written())?
                }
                None => self.element.store(number, request.chosen)?,
            });
        }
        Ok((values, worst_rounding))
    }

    /// The table, and its shape in words.
    fn table(&self, text: &str, values: Vec<i128>) -> Result<(Table, String), Remark<'a>> {
        let (group_len, len) = (self.form.group_len(), values.len());
        let place = |entry: usize| self.numbers[entry * group_len].at;
        let remark = |Fault { at, other, why }| match other {
            Some(other) => {
                let line = line_number(text, place(other));
                Remark::new(place(at), format!("{why}: here and on line {line}"))
            }
            None => Remark::new(place(at), why),
        };
        match self.form {
            Form::List => {
                Ok((Table::of_values(values).map_err(remark)?, text::count(len, "value")))
            }
            Form::Rows(columns) => {
                let table = Table::of_values(values).map_err(remark)?.with_columns(columns);
                let table = table.map_err(|error| Remark::new(place(0), error.to_string()))?;
                let rows = text::count(len / columns, "row");
                Ok((table, format!("{rows} of {}", text::count(columns, "value"))))
            }
            Form::Pairs | Form::Ranges => {
                let range = |group: &[i128]| [group[0], group[group_len - 2], group[group_len - 1]];
                let ranges: Vec<[i128; 3]> = values.chunks(group_len).map(range).collect();
                let table = Table::of_ranges(&ranges).map_err(remark)?;
                let noun = if self.form == Form::Pairs { "key" } else { "range" };
                let (count, last) = (text::count(ranges.len(), noun), table.shape.len - 1);
                Ok((table, format!("{count} up to index {}, with values", text::number(last))))
            }
        }
    }

    /// A note on the first value that its type has changed.
    fn conversions(&self, values: &[i128]) -> Option<Remark<'a>> {
        let pairs = self.numbers.iter().zip(values);
        let mut changed = pairs.filter(|&(number, &value)| number.value != value);
        let (number, value) = changed.next()?;
        let more = match changed.count() {
            0 => String::new(),
            more => format!(", and changes {} more", text::number(more)),
        };
        Some(Remark::new(
            number.at,
            format!("note: the type makes {} into {value}{more}", number.value),
        ))
    }

    /// A note on a literal such as `-0x8000` in a wider array, which C compilers read in two ways.
    fn doubt_about_int(&self) -> Option<Remark<'a>> {
        let is_doubtful = |number: &&Number| {
            number.notation == Notation::Bits && (-0xFFFF..=-0x8000).contains(&number.value)
        };
        let number =
            self.numbers.iter().find(is_doubtful).filter(|_| self.element.is_wide_in_c())?;
        Some(Remark::new(
            number.at,
            "note: taken as negative, which it is not where int has 16 bits",
        ))
    }

    fn summary(&self, table: &Table, shape: &str, request: Request) -> String {
        let Self { origin, element: Element { name, kind, .. }, .. } = self;
        let (name, range) = (text::escape(name), table.range);
        let is_sure = kind.surely_holds(range.min) && kind.surely_holds(range.max);
        let of_type = match (kind, request.chosen) {
            (Kind::Untyped | Kind::Record, None) => String::new(),
            (Kind::Untyped | Kind::Record, Some(chosen)) => format!(", of type {}", chosen.name()),
            (_, Some(chosen)) if kind.is_open() => {
                format!(", of type {name}, taken as {}", chosen.name())
            }
            _ if is_sure => format!(", of type {name}"),
            _ if self.returned_in_c(request).is_some() => format!(
                ".\nThe function returns {name}, so the compiler converts them as it did for the array"
            ),
            _ => format!(
                ".\nThe file does not settle what {name} holds, so the values are taken as written"
            ),
        };
        format!("Read {origin}: {shape} from {} to {}{of_type}.", range.min, range.max)
    }
}
