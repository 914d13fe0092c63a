//! What the flags say about a table's file.

use super::{DefaultFlag, Scale};
use crate::pack::{Format, Target, Type};

/// What `--key` and `--column` take in place of a column, for the rows' own numbers from 0.
pub const ROW: &str = "row";

/// What the flags say about the file.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub array: Option<&'a str>,
    pub column: Option<&'a str>,
    /// Whether `column` is `all` or a list. A grammar sets this once it has found no column with
    /// that name.
    pub is_of_records: bool,
    pub key: Option<&'a str>,
    pub is_of_ranges: bool,
    pub is_flattened: bool,
    pub has_names: bool,
    pub is_ucd: bool,
    pub only: Option<&'a str>,
    pub default: Option<DefaultFlag<'a>>,
    pub radix: Option<u32>,
    pub scale: Option<Scale>,
    /// The type that `--type` gives the values.
    pub chosen: Option<Type>,
    pub index_type: Option<Type>,
    /// The target, if the user has named one.
    pub target: Option<Target>,
    /// The output's format, if the flags say.
    pub format: Option<Format>,
    pub allows_an_error: bool,
}

/// The columns that `--column` asks for, where it asks for records.
pub enum Wanted<'a> {
    /// Every column but the key or the range.
    All,
    /// The columns that the flag lists, each by its name or its number.
    Listed(Vec<&'a str>),
}

impl<'a> Request<'a> {
    /// This request, once it is settled whether `--column` asks for records. It does not if
    /// `is_a_name` says that its whole value names one column.
    pub(super) fn settled(self, is_a_name: impl FnOnce(&str) -> bool) -> Self {
        let may_be_several = |column: &&str| *column == "all" || column.contains(',');
        Self {
            is_of_records: self.column.filter(may_be_several).is_some_and(|it| !is_a_name(it)),
            ..self
        }
    }

    /// The columns of the records, if that is what is asked for.
    pub(super) fn records(&self) -> Option<Wanted<'a>> {
        Some(match self.column.filter(|_| self.is_of_records)? {
            "all" => Wanted::All,
            list => Wanted::Listed(list.split(',').map(str::trim).collect()),
        })
    }

    /// Each name or number that `--column` gives.
    pub(super) fn columns(&self) -> Vec<&'a str> {
        match self.records() {
            Some(Wanted::All) => Vec::new(),
            Some(Wanted::Listed(columns)) => columns,
            None => self.column.into_iter().collect(),
        }
    }

    /// Whether the cells of a row have different jobs, and are not all values of one table.
    pub(super) fn takes_fields(&self) -> bool {
        self.column.is_some() || self.key.is_some() || self.is_of_ranges
    }

    /// A flag that was given and that applies only to text files, if there is one.
    pub(super) fn flag_for_text(&self) -> Option<&'static str> {
        let flags = [
            ("--column", self.column.is_some()),
            ("--key", self.key.is_some()),
            ("--ranges", self.is_of_ranges),
            ("--names", self.has_names),
            ("--ucd", self.is_ucd),
            ("--radix", self.radix.is_some()),
            ("--scale", self.scale.is_some()),
        ];
        flags.into_iter().find(|&(_, is_given)| is_given).map(|(flag, _)| flag)
    }

    /// Whether some cells of a row give its indices.
    pub(super) fn has_keys(&self) -> bool {
        self.is_of_ranges || self.key.is_some_and(|key| key != ROW)
    }

    /// Whether a key with an empty value has no entry, since the user has said what it then gives.
    pub(super) fn takes_empty_values(&self) -> bool {
        self.has_keys() && !self.is_of_ranges && self.default.is_some()
    }

    /// The first name that `--column` gives in place of a number, or else the one that `--key` gives.
    pub(super) fn named_column(&self) -> Option<&'a str> {
        let is_a_name = |wanted: &&str| wanted.parse::<usize>().is_err() && *wanted != ROW;
        self.columns().into_iter().chain(self.key).find(is_a_name)
    }

    /// Fails with a cause if the other flags do not go with `--column row`, which reverses a list.
    pub(super) fn validate_reversal(&self) -> Result<(), &'static str> {
        match self.key {
            Some(ROW) => Err("the rows' numbers can be the keys or the values, not both"),
            _ if self.has_names => Err("--column row gives the rows' numbers, which are no names"),
            _ => Ok(()),
        }
    }
}

/// Fails with a cause if `places` is empty, or has a column twice.
pub fn validate_columns(places: &[usize]) -> Result<(), String> {
    let mut sorted = places.to_vec();
    sorted.sort_unstable();
    match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(twice) => Err(format!("--column takes column {} twice", twice[0] + 1)),
        None if places.is_empty() => {
            Err("there are only keys or ranges here, and no values".into())
        }
        None => Ok(()),
    }
}
