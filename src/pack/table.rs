//! The values that are to be packed.

use super::Error;
use super::ir::{Range, Shape};
use alloc::{format, string::String, vec::Vec};
use core::{fmt, ops::RangeInclusive};

/// A table of integers, indexed from 0.
#[derive(Clone)]
pub struct Table {
    /// A value above `i64::MAX` is kept as the negative number that has the same bits.
    pub(crate) values: Vec<i64>,
    /// That of the true values.
    pub(crate) range: Range,
    pub(crate) shape: Shape,
    pub(super) is_of_ranges: bool,
}

/// Why a list of values or of ranges makes no table, and at which of them that shows.
pub(crate) struct Fault {
    pub at: usize,
    /// An earlier one that it is at odds with.
    pub other: Option<usize>,
    pub why: String,
}

impl Table {
    /// The most entries that a table may have.
    pub const MAX_ENTRIES: usize = 1 << 21;

    /// Takes integers of any type.
    ///
    /// # Errors
    ///
    /// If there are none or more than [`Table::MAX_ENTRIES`], or if one does not fit an `i64`.
    /// [`Table::from_u64`] takes larger ones.
    pub fn new(values: impl IntoIterator<Item: TryInto<i64>>) -> Result<Self, Error> {
        let convert = |(index, value)| match TryInto::<i64>::try_into(value) {
            Ok(value) => Ok(value.into()),
            Err(_) => Err(Error(format!("the value at index {index} does not fit an i64"))),
        };
        let values = values.into_iter().take(Self::MAX_ENTRIES + 1).enumerate().map(convert);
        Ok(Self::of_values(values.collect::<Result<Vec<_>, _>>()?)?)
    }

    /// Takes values up to `u64::MAX`.
    ///
    /// # Errors
    ///
    /// If there are none or more than [`Table::MAX_ENTRIES`].
    pub fn from_u64(values: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        Ok(Self::of_values(values.into_iter().map(i128::from))?)
    }

    /// Takes ranges of indices in any order, each with its value. All other indices give 0.
    ///
    /// The look-up's index is a `u32`, unless the options choose another type.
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
    /// If there are none, if one runs backwards or reaches [`Table::MAX_ENTRIES`], if two give
    /// different values to one index, or if the values fit neither an `i64` nor a `u64`.
    pub fn from_ranges(
        ranges: impl IntoIterator<Item = (RangeInclusive<impl Into<u32>>, impl Into<i128>)>,
    ) -> Result<Self, Error> {
        let mut rows = Vec::new();
        for (range, value) in ranges {
            let (first, last) = range.into_inner();
            rows.push([i128::from(first.into()), i128::from(last.into()), value.into()]);
        }
        Ok(Self::of_ranges(&rows)?)
    }

    /// Makes rows of so many values. The look-up is then called as `name(row, column)`.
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
    /// If the last row would be short, or if the table was made from ranges.
    pub fn with_columns(self, columns: usize) -> Result<Self, Error> {
        let len = self.shape.len;
        if self.is_of_ranges {
            return Err(Error("a table of ranges has no columns".into()));
        } else if len.checked_rem(columns) != Some(0) {
            return Err(Error(format!("{len} values do not fill rows of {columns}")));
        }
        Ok(Self { shape: Shape { columns: Some(columns), ..self.shape }, ..self })
    }

    pub(crate) fn of_values(given: impl IntoIterator<Item = i128>) -> Result<Self, Fault> {
        let (mut values, mut range) = (Vec::new(), Range::EMPTY);
        for (at, value) in given.into_iter().enumerate() {
            if at == Self::MAX_ENTRIES {
                return Err(Fault { at, other: None, why: Self::too_many() });
            }
            range = widened(range, value, at)?;
            values.push(value as i64);
        }
        if values.is_empty() {
            return Err(Fault { at: 0, other: None, why: "the table is empty".into() });
        }
        Ok(Self { shape: Shape::list(values.len()), values, range, is_of_ranges: false })
    }

    /// Each row is a first index, a last index and a value.
    pub(crate) fn of_ranges(rows: &[[i128; 3]]) -> Result<Self, Fault> {
        let mut range = Range::EMPTY;
        for (at, &[first, last, value]) in rows.iter().enumerate() {
            range = widened(range, value, at)?;
            let why = if first < 0 {
                format!("{first} is negative, and no index is")
            } else if first > last {
                format!("the range from {first} to {last} runs backwards")
            } else if last >= Self::MAX_ENTRIES as i128 {
                format!("with an index of {last}, {}", Self::too_many())
            } else {
                continue;
            };
            return Err(Fault { at, other: None, why });
        }

        let mut order: Vec<usize> = (0..rows.len()).collect();
        order.sort_by_key(|&at| rows[at][0]);
        let mut values = Vec::new();
        // The row that reaches furthest so far. Any range that overlaps another overlaps this one.
        let mut furthest = 0;
        for at in order {
            let [first, last, value] = rows[at];
            if let Some(other) = values.get(first as usize).filter(|&&other| other != value) {
                let why = format!("index {first} is given two values, {other} and {value}");
                return Err(Fault { at: at.max(furthest), other: Some(at.min(furthest)), why });
            } else if last as usize >= values.len() {
                values.resize(values.len().max(first as usize), 0);
                values.resize(last as usize + 1, value);
                furthest = at;
            }
        }
        Ok(Self { is_of_ranges: true, ..Self::of_values(values)? })
    }

    pub(crate) fn too_many() -> String {
        format!("the table has more than {} entries, which is the limit", Self::MAX_ENTRIES)
    }

    /// Whether some values are kept as negative numbers, and are not.
    pub(super) fn is_wrapped(&self) -> bool {
        self.range.max > i64::MAX.into()
    }

    /// The true value of one that is kept in `values`.
    pub(super) fn meaning(&self, kept: i64) -> i128 {
        if self.is_wrapped() { (kept as u64).into() } else { kept.into() }
    }

    /// The size of an array of the narrowest integer type.
    pub(crate) fn plain_bytes(&self) -> usize {
        self.shape.len * self.range.int().bits as usize / 8
    }
}

/// `range` with one more value, if some integer type still holds it.
fn widened(range: Range, value: i128, at: usize) -> Result<Range, Fault> {
    let wider @ Range { min, max } = range.with(value);
    match wider.bits() {
        ..=64 => Ok(wider),
        _ => Err(Fault {
            at,
            other: None,
            why: format!("no integer type holds values from {min} to {max}"),
        }),
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self(fault.why)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("entries", &self.values.len()).finish_non_exhaustive()
    }
}
