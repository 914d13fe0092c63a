//! What a grammar found, and how that becomes a table.

use super::element::{Element, Kind};
use super::number::{Notation, Number};
use super::{Reading, Request};
use crate::pack::{Table, table::Fault};
use crate::{remark::Remark, text};

pub struct Data<'a> {
    /// Such as "the array 'sine'".
    pub origin: String,
    pub element: Element,
    /// In reading order.
    pub numbers: Vec<Number<'a>>,
    /// The length of each row, if there are rows. For ranges it is 2 or 3.
    pub columns: Option<usize>,
}

impl<'a> Data<'a> {
    pub fn read(
        self,
        request: Request,
        notes: &mut Vec<Remark<'a>>,
    ) -> Result<Reading, Remark<'a>> {
        let range_len = self.columns.filter(|_| request.is_of_ranges);
        let mut values = Vec::with_capacity(self.numbers.len());
        for (at, number) in self.numbers.iter().enumerate() {
            let is_an_index = range_len.is_some_and(|len| at % len < 2);
            values.push(self.element.store(number, request.chosen.filter(|_| !is_an_index))?);
        }
        notes.extend(self.conversions(&values).into_iter().chain(self.doubt_about_int()));

        let (table, shape) = match range_len {
            Some(len) => self.ranges(&values, len)?,
            None => self.entries(values)?,
        };
        let (declared, declared_in_c) = match self.element.kind {
            _ if request.is_of_ranges => (None, None),
            Kind::Wrapping(known) | Kind::Checked(known) => (Some(known), None),
            Kind::Varying { in_c, .. } => (None, in_c),
            _ => (None, None),
        };
        let summary = self.summary(&table, &shape, request);
        Ok(Reading { table, declared, declared_in_c, summary })
    }

    /// The table, and its shape in words.
    fn entries(&self, values: Vec<i128>) -> Result<(Table, String), Remark<'a>> {
        let len = values.len();
        let table = Table::of_values(values).map_err(|fault| self.remark(fault, 1))?;
        let Some(columns) = self.columns else { return Ok((table, text::count(len, "value"))) };
        let table = table.with_columns(columns);
        let table = table.map_err(|error| Remark::new(self.numbers[0].at, error.to_string()))?;
        let shape =
            format!("{} of {}", text::count(len / columns, "row"), text::count(columns, "value"));
        Ok((table, shape))
    }

    /// Likewise, where each `len` values are a range.
    fn ranges(&self, values: &[i128], len: usize) -> Result<(Table, String), Remark<'a>> {
        let whole = |row: &[i128]| [row[0], row[1], row.get(2).copied().unwrap_or(1)];
        let rows: Vec<[i128; 3]> = values.chunks(len).map(whole).collect();
        let table = Table::of_ranges(&rows).map_err(|fault| self.remark(fault, len))?;
        let last = text::number(table.shape.len - 1);
        Ok((table, format!("{} up to index {last}, with values", text::count(rows.len(), "range"))))
    }

    fn remark(&self, fault: Fault, numbers_in_each: usize) -> Remark<'a> {
        Remark::new(self.numbers[fault.at * numbers_in_each].at, fault.why)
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
        let Self { origin, element: Element { name, kind }, .. } = self;
        let is_settled = matches!(kind, Kind::Wrapping(_) | Kind::Checked(_) | Kind::Float { .. });
        let name = text::escape(name);
        let of_type = match (kind, request.chosen) {
            _ if is_settled => format!(", of type {name}"),
            (Kind::Untyped, None) => String::new(),
            (Kind::Untyped, Some(chosen)) => format!(", of type {}", chosen.name()),
            (_, Some(chosen)) => format!(", of type {name}, taken as {}", chosen.name()),
            (_, None) => format!(
                ".\nThe file does not settle what {name} holds, so the values are taken as written"
            ),
        };
        format!("Read {origin}: {shape} from {} to {}{of_type}.", table.range.min, table.range.max)
    }
}
