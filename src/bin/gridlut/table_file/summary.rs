//! Says what was taken of a file, so that the user can check it.

use super::data::{Data, Form};
use super::element::{Element, Kind};
use super::names::Names;
use super::number::{Notation, Number};
use super::{Request, Rows};
use crate::pack::{Absent, Type};
use crate::{diagnostic::Diagnostic, text};

impl<'a> Data<'a> {
    pub fn summary_of_names(&self, values: &[i128], names: usize) -> String {
        let (shape, names) = (self.shape(values), text::count(names, "name"));
        self.with_the_first_row(format!("Read {}: {shape}, with {names}.", self.origin))
    }

    pub fn summary_of_numbers(
        &self,
        values: &[i128],
        request: Request,
        worst_rounding: f64,
    ) -> String {
        let (shape, group_len) = (self.shape(values), self.form.group_len());
        let entries = || values.iter().copied().skip(group_len - 1).step_by(group_len);
        let [least, most] = [entries().min(), entries().max()].map(Option::unwrap_or_default);
        let with_values = if group_len > 1 { ", with values" } else { "" };
        let of_type = self.of_type(request, [least, most]);
        let summary = self.with_the_first_row(format!(
            "Read {}: {shape}{with_values} from {least} to {most}{of_type}.",
            self.origin
        ));
        match request.scale {
            Some(_) => format!(
                "{summary}\nThey are scaled, and the worst rounding is {worst_rounding:.3}."
            ),
            None => summary,
        }
    }

    /// For keys and ranges, a line on what the other indices give.
    pub fn sentence_on_the_default(
        &self,
        absent: Absent,
        names: Option<&Names>,
        request: Request,
    ) -> String {
        let is_bool = request.chosen.or(self.own_type(request).settled) == Some(Type::Bool);
        let result = match (absent, names) {
            _ if self.form.group_len() == 1 => return String::new(),
            (Absent::Value(number), Some(names)) => text::quote(names.text(number)),
            (Absent::Value(value @ (0 | 1)), None) if is_bool => (value == 1).to_string(),
            (Absent::Value(value), None) => value.to_string(),
            (Absent::Index, _)
                if request.chosen.is_none() && self.is_too_narrow_for_its_index(request) =>
            {
                "itself, so the result has a type that holds every index".into()
            }
            (Absent::Index, _) => "itself".into(),
            _ => "a value that means nothing".into(),
        };
        format!("\nAn index with no entry gives {result}.")
    }

    /// The pairs or ranges that `values` make, unless they make a list.
    pub fn rows(&self, values: &[i128]) -> Option<Rows> {
        let (noun, indices) = match self.form {
            Form::List | Form::Rows(_) => return None,
            Form::Pairs => ("pair", 1),
            Form::Ranges => ("range", 2),
        };
        let index_bytes = indices * self.bytes(values, indices - 1, &self.index);
        Some(Rows { count: values.len() / self.form.group_len(), noun, index_bytes })
    }

    /// The size in bytes of the values without their indices. Ranges whose values are all 1 need
    /// none.
    pub fn value_bytes(&self, values: &[i128]) -> usize {
        let is_a_set = self.form == Form::Ranges && values.chunks(3).all(|range| range[2] == 1);
        let has_no_numbers = is_a_set || self.format_of_names().is_some();
        if has_no_numbers {
            0
        } else {
            self.bytes(values, self.form.group_len() - 1, &self.element)
        }
    }

    /// The total size of the numbers at `place` in every group of `values`. Each has the type
    /// `element` if the file settles that, and otherwise the narrowest type that holds them all.
    fn bytes(&self, values: &[i128], place: usize, element: &Element) -> usize {
        let numbers = || values.iter().copied().skip(place).step_by(self.form.group_len());
        let extremes = [numbers().min(), numbers().max()].map(Option::unwrap_or_default);
        let fitting =
            Type::RESULTS.into_iter().filter(|it| extremes.iter().all(|&end| it.holds(end)));
        let bits = match (element.bit_field, element.kind) {
            (Some(field), _) => field.bits,
            (None, Kind::Wrapping(known) | Kind::Checked(known)) => known.bits(),
            (None, _) => fitting.map(Type::bits).min().unwrap_or(64),
        };
        (numbers().len() * bits as usize).div_ceil(8)
    }

    fn with_the_first_row(&self, mut summary: String) -> String {
        summary.extend(self.first_row.iter().flat_map(|sentence| ["\n", sentence]));
        summary
    }

    /// How many values there are, in words.
    fn shape(&self, values: &[i128]) -> String {
        let group_len = self.form.group_len();
        let noun = match self.form {
            Form::List => return text::count(values.len(), "value"),
            Form::Rows(columns) => {
                let rows = text::count(values.len() / columns, "row");
                return format!("{rows} of {}", text::count(columns, "value"));
            }
            Form::Pairs => "key",
            Form::Ranges => "range",
        };
        let last = values.chunks(group_len).map(|group| group[group_len - 2]).max().unwrap_or(0);
        format!("{} up to index {last}", text::count(values.len() / group_len, noun))
    }

    /// The words on the values' type, which follow their `extremes` in the summary.
    fn of_type(&self, request: Request, extremes: [i128; 2]) -> String {
        let Element { name, kind, .. } = &self.element;
        let name = text::escape(name);
        let is_sure = extremes.into_iter().all(|value| kind.surely_holds(value));
        match (kind, request.chosen) {
            (Kind::Untyped | Kind::Record, None) => String::new(),
            (Kind::Untyped | Kind::Record, Some(chosen)) => format!(", of type {}", chosen.name()),
            (_, Some(chosen)) if name.is_empty() => format!(", taken as {}", chosen.name()),
            (_, None) if name.is_empty() => {
                ".\nThe file does not settle their type, so the values are taken as written".into()
            }
            (_, Some(chosen)) if kind.is_open() => {
                format!(", of type {name}, taken as {}", chosen.name())
            }
            _ if is_sure || !kind.is_open() || self.element.bit_field.is_some() => {
                format!(", of type {name}")
            }
            _ if self.own_type(request).named.is_some() => format!(
                ".\nThe function returns {name}, so the compiler converts them as it did for the array"
            ),
            _ => format!(
                ".\nThe file does not settle what {name} holds, so the values are taken as written"
            ),
        }
    }

    /// A note on the first value that its type has changed.
    pub fn conversions(&self, values: &[i128]) -> Option<Diagnostic<'a>> {
        let pairs = self.numbers.iter().zip(values);
        let mut changed = pairs.filter(|&(number, &value)| number.value != value);
        let (number, value) = changed.next()?;
        let more = match changed.count() {
            0 => String::new(),
            more => format!(", and changes {} more", text::number(more)),
        };
        Some(Diagnostic::new(
            number.at,
            format!("note: the type makes {} into {value}{more}", number.value),
        ))
    }

    /// A note on a literal such as `-0x8000` in a wider array, which C compilers read in two ways.
    pub fn doubt_about_int(&self) -> Option<Diagnostic<'a>> {
        let is_doubtful = |number: &&Number| {
            number.notation == Notation::Bits && (-0xFFFF..=-0x8000).contains(&number.value)
        };
        let number =
            self.numbers.iter().find(is_doubtful).filter(|_| self.element.is_wide_in_c())?;
        Some(Diagnostic::new(
            number.at,
            "note: taken as negative, which it is not where int has 16 bits",
        ))
    }
}
