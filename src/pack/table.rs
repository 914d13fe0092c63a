//! The values that are to be packed.

use super::declared::DeclaredType;
use super::ir::{Range, Shape, Signedness};
use super::names::Names;
use super::{Error, ErrorKind, Format};
use alloc::{format, vec::Vec};
use core::{fmt, ops::RangeInclusive};

/// A table of integers: a list that is indexed from 0, or a value for each of some keys.
#[derive(Clone)]
pub struct Table {
    /// The entries' values. A value above `i64::MAX` is kept as the negative number that has the
    /// same bits.
    pub(super) values: Vec<i64>,
    /// The range of the true values.
    pub(super) range: Range,
    /// The index of each value, rising. A list has none.
    pub(super) keys: Option<Vec<u64>>,
    pub(super) columns: Option<usize>,
    pub(super) absent: Absent,
    pub(super) declared_type: Option<DeclaredType>,
    pub(super) names: Option<Names>,
}

/// What a look-up gives for an index that has no entry, which includes any past the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Absent {
    /// The index gives this value. By default, a table has `Value(0)`.
    Value(i128),
    /// The index gives itself, as suits a case mapping.
    Index,
    /// The index may give anything, since no caller asks. The look-up still reads only its own
    /// arrays, and cannot fail.
    Any,
}

impl Table {
    /// The most entries that a table may have.
    pub const MAX_ENTRIES: usize = 1 << 21;

    /// A list of `values`, which may be integers of any type.
    ///
    /// # Errors
    ///
    /// If there are none or more than [`Table::MAX_ENTRIES`], or if one does not fit an `i64`.
    /// [`Table::from_u64`] takes larger ones.
    pub fn new(values: impl IntoIterator<Item: TryInto<i64>>) -> Result<Self, Error> {
        let convert = |(index, value)| match TryInto::<i64>::try_into(value) {
            Ok(value) => Ok(value.into()),
            Err(_) => {
                Err(Error::at(index, format!("the value at index {index} does not fit an i64")))
            }
        };
        let values = values.into_iter().take(Self::MAX_ENTRIES + 1).enumerate().map(convert);
        Self::of_values(values.collect::<Result<Vec<_>, _>>()?)
    }

    /// A list of `values` up to `u64::MAX`.
    ///
    /// # Errors
    ///
    /// If there are none or more than [`Table::MAX_ENTRIES`].
    pub fn from_u64(values: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        Self::of_values(values.into_iter().map(i128::from))
    }

    /// A table from ranges of indices in any order, each with its value. All other indices give 0.
    ///
    /// The look-up's index is a `u32`, or a `u64` if some index needs it, unless the options choose.
    ///
    /// ```
    /// use gridlut::pack::{Options, Table, Type};
    ///
    /// let letters = Table::from_ranges([('A'..='Z', true), ('a'..='z', true)])?;
    /// let options = Options::new().index_type(Type::Char).result_type(Type::Bool);
    /// let code = letters.pack_with(options)?.rust("is_letter")?;
    /// assert!(code.contains("pub const fn is_letter(index: char) -> bool"));
    /// # Ok::<(), gridlut::pack::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are none, if one runs backwards, if they hold more than [`Table::MAX_ENTRIES`] indices,
    /// if two give different values to one index, or if the values fit neither an `i64` nor a `u64`.
    pub fn from_ranges(
        ranges: impl IntoIterator<Item = (RangeInclusive<impl TryInto<u64>>, impl TryInto<i128>)>,
    ) -> Result<Self, Error> {
        let mut runs = Vec::new();
        for (position, (range, value)) in ranges.into_iter().enumerate() {
            let (first, last) = range.into_inner();
            runs.push(Run::new(position, first, last, value)?);
        }
        Self::of_runs(runs)
    }

    /// A table from keys in any order, each with its value. All other indices give 0.
    ///
    /// ```
    /// use gridlut::pack::{Absent, Table};
    ///
    /// let brackets = Table::from_pairs([('(', b')'), ('[', b']')])?.with_default(Absent::Index)?;
    /// let packed = brackets.pack()?;
    /// assert_eq!([packed.get(40), packed.get(97)], [41, 97]);
    /// # Ok::<(), gridlut::pack::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for ranges.
    pub fn from_pairs(
        pairs: impl IntoIterator<Item = (impl TryInto<u64> + Copy, impl TryInto<i128>)>,
    ) -> Result<Self, Error> {
        Self::from_ranges(pairs.into_iter().map(|(key, value)| (key..=key, value)))
    }

    /// Divides the list into rows of `columns` values. The look-up is then called as
    /// `name(row, column)`.
    ///
    /// ```
    /// let font = [[0x18, 0x24, 0x7E], [0x7C, 0x42, 0x00]];
    /// let packed = gridlut::pack::Table::new(font.concat())?.with_columns(3)?.pack()?;
    /// assert!(packed.rust("glyph")?.contains("pub const fn glyph(row: u8, column: u8) -> u8"));
    /// # Ok::<(), gridlut::pack::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the last row would be short, or if the table was made from ranges or pairs.
    pub fn with_columns(self, columns: usize) -> Result<Self, Error> {
        let len = self.values.len();
        if self.keys.is_some() {
            return Err(Error::at(0, "a table of ranges or keys has no columns"));
        } else if len.checked_rem(columns) != Some(0) {
            return Err(Error::at(len - 1, format!("{len} values do not fill rows of {columns}")));
        }
        Ok(Self { columns: Some(columns), ..self })
    }

    /// Says what an index with no entry gives, in place of 0.
    ///
    /// # Errors
    ///
    /// If no integer type holds both that and the values.
    pub fn with_default(self, absent: Absent) -> Result<Self, Error> {
        if let Absent::Value(value) = absent {
            widened(self.range, value, 0)
                .map_err(|error| Error::of_an_option(format!("{error}")))?;
        }
        Ok(Self { absent, ..self })
    }

    /// Has output in `format` return a type by its `name`, where [`Type`](super::Type) has none for it:
    /// any integer type in C, such as `int` or `q15_t`; `usize`, `isize` or `char` in Rust. A C compiler
    /// converts each value to it. The default must be one that the type holds under every compiler,
    /// unless [`Options::result_type`](super::Options::result_type) says what the type is.
    ///
    /// # Errors
    ///
    /// If `name` is no such type.
    pub fn with_declared_type(self, format: Format, name: &str) -> Result<Self, Error> {
        let is_a_character =
            |&value: &i64| u32::try_from(value).is_ok_and(|it| char::from_u32(it).is_some());
        let is_valid = match (format, name) {
            (Format::C, _) => name
                .split([' ', ':'])
                .all(|word| word.is_empty() || super::emit::is_an_identifier(word)),
            (Format::Rust, "char") => self.values.iter().all(is_a_character),
            (Format::Rust, "usize") => !self.range.is_signed(),
            (Format::Rust, "isize") => Signedness::of(self.range) == Signedness::Signed,
            _ => false,
        };
        if !is_valid || name.trim().is_empty() {
            let message = format!("{name:?} is no type for these values in {}", format.name());
            return Err(Error::new(ErrorKind::InvalidName, message));
        }
        Ok(Self { declared_type: Some(DeclaredType { format, name: name.into() }), ..self })
    }

    /// How many indices have an entry.
    #[must_use]
    pub fn entries(&self) -> usize {
        self.values.len()
    }

    /// The size in bytes of a plain array of the narrowest type. If the keys reach too far for one,
    /// it is the size of an array of the keys and one of the values.
    #[must_use]
    pub fn plain_bytes(&self) -> usize {
        let (len, bytes) = (self.shape().len, |range: Range| range.int().bits as usize / 8);
        match self.fits_an_array() {
            true => len as usize * bytes(self.range),
            false => self.entries() * (bytes(Range::of([len - 1])) + bytes(self.range)),
        }
    }

    pub(super) fn fits_an_array(&self) -> bool {
        self.shape().len <= Self::MAX_ENTRIES as i128
    }

    fn of_values(given: impl IntoIterator<Item = i128>) -> Result<Self, Error> {
        let (mut values, mut range) = (Vec::new(), Range::EMPTY);
        for (position, value) in given.into_iter().enumerate() {
            if position == Self::MAX_ENTRIES {
                return Err(too_many(position));
            }
            range = widened(range, value, position)?;
            values.push(value as i64);
        }
        if values.is_empty() {
            return Err(Error::at(0, "the table is empty"));
        }
        let absent = Absent::Value(0);
        Ok(Self {
            values,
            range,
            keys: None,
            columns: None,
            absent,
            declared_type: None,
            names: None,
        })
    }

    fn of_runs(mut runs: Vec<Run>) -> Result<Self, Error> {
        runs.iter().try_fold(Range::EMPTY, |range, run| widened(range, run.value, run.position))?;
        runs.sort_by_key(|run| run.first);
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        // The run that reaches furthest so far. Any that overlaps an earlier one overlaps this one.
        let mut furthest: Option<Run> = None;
        for run in runs {
            let overlapped = furthest.filter(|other| run.first <= other.last);
            if let Some(other) = overlapped.filter(|other| other.value != run.value) {
                return Err(run.conflict_with(other));
            } else if overlapped.is_some_and(|other| run.last <= other.last) {
                continue;
            }
            let first = overlapped.map_or(run.first, |other| other.last + 1);
            if run.last - first >= (Self::MAX_ENTRIES - keys.len()) as u64 {
                return Err(too_many(run.position));
            }
            keys.extend(first..=run.last);
            values.resize(keys.len(), run.value);
            furthest = Some(run);
        }
        Ok(Self { keys: Some(keys), ..Self::of_values(values)? })
    }

    /// The true value of an entry.
    pub(super) fn value(&self, entry: usize) -> i128 {
        Signedness::of(self.range).value(self.values[entry])
    }

    /// The index of an entry.
    pub(super) fn key(&self, entry: usize) -> u64 {
        self.keys.as_ref().map_or(entry as u64, |keys| keys[entry])
    }

    /// The table's shape, which reaches to the last entry.
    pub(super) fn shape(&self) -> Shape {
        let len = i128::from(self.key(self.values.len() - 1)) + 1;
        Shape { len, live: len, columns: self.columns }
    }
}

/// A range of indices that have one value.
#[derive(Clone, Copy)]
struct Run {
    /// The range's position among those that were given.
    position: usize,
    first: u64,
    last: u64,
    value: i128,
}

impl Run {
    fn new<Index: TryInto<u64>>(
        position: usize,
        first: Index,
        last: Index,
        value: impl TryInto<i128>,
    ) -> Result<Self, Error> {
        let message = match (first.try_into(), last.try_into(), value.try_into()) {
            (Ok(first), Ok(last), Ok(value)) if first <= last => {
                return Ok(Self { position, first, last, value });
            }
            (Ok(first), Ok(last), Ok(_)) => {
                format!("the range from {first} to {last} runs backwards")
            }
            (Ok(_), Ok(_), Err(_)) => "a value does not fit 64 bits".into(),
            _ => "an index is negative, or does not fit 64 bits".into(),
        };
        Err(Error::at(position, message))
    }

    /// The error for this run and `other`, which give one index two values. `other` starts no
    /// later.
    fn conflict_with(self, other: Self) -> Error {
        let [earlier, later] =
            if other.position < self.position { [other, self] } else { [self, other] };
        let kind =
            ErrorKind::InvalidTable { position: later.position, conflict: Some(earlier.position) };
        let values = format!("{} and {}", earlier.value, later.value);
        Error::new(kind, format!("index {} is given two values, {values}", self.first))
    }
}

fn too_many(position: usize) -> Error {
    let most = Table::MAX_ENTRIES;
    Error::at(position, format!("the table has more than {most} entries, which is the limit"))
}

/// `range` with one more value, if some integer type still holds it.
fn widened(range: Range, value: i128, position: usize) -> Result<Range, Error> {
    let wider @ Range { min, max } = range.with(value);
    match wider.bits() {
        ..=64 => Ok(wider),
        _ => Err(Error::at(position, format!("no integer type holds values from {min} to {max}"))),
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("entries", &self.values.len()).finish_non_exhaustive()
    }
}
