//! What the flags take of each row of one of Unicode's files.

use super::super::data::Fallback;
use super::super::number::{Number, Radix};
use super::super::{Request, choices, is_among};
use super::{Parsed, Row};
use crate::{diagnostic::Diagnostic, text};

pub struct Query<'b> {
    only: Option<Vec<&'b str>>,
    /// The field that holds the value. With none, the value is whether `only` takes the row.
    pub field: Option<usize>,
    radix: Option<u32>,
    /// Whether the second field is a list of scripts, of which `only` may name any.
    has_lists: bool,
}

impl<'b> Query<'b> {
    pub fn new<'a>(
        text: &'a str,
        request: Request<'b>,
        rows: &[Row<'a>],
        defaults: &[Row<'a>],
    ) -> Parsed<'a, Self> {
        let refuse = |cause: &str| Err(Diagnostic::new(&text[..0], cause));
        let field = match (request.column.map(str::parse::<usize>), request.only) {
            (None, Some(_)) => None,
            (None, None) => Some(1),
            (Some(Ok(number @ 2..)), _) => Some(number - 1),
            _ => return refuse("with --ucd, --column takes a field's number from 2"),
        };
        if field.is_none()
            && (request.radix.is_some() || request.scale.is_some() || request.has_names)
        {
            return refuse(
                "--only gives a bool; for numbers or names, choose their field with --column",
            );
        } else if request.radix.is_none() && request.scale.is_some() {
            return refuse("--scale is for numbers, and with no --radix the values are names");
        } else if request.radix.is_some() && request.has_names {
            return refuse("with --ucd, choose --names or --radix, not both");
        }
        let is_a_script = |word: &str| word.len() == 4 && word.starts_with(char::is_uppercase);
        let has_lists = rows.iter().all(|row| row.fields[1].split_whitespace().all(is_a_script))
            && !rows.iter().all(is_a_block);
        let only = request.only.map(|names| names.split(',').map(str::trim).collect());
        let query = Self { only, field, radix: request.radix, has_lists };
        query.validate_only(text, rows, defaults)?;
        query.validate_lists(rows)?;
        query.validate_bool(rows, defaults)?;
        Ok(query)
    }

    /// The names in a row's second field.
    fn names<'a>(&self, row: &Row<'a>) -> impl Iterator<Item = &'a str> {
        let listed = row.fields[1].split_whitespace().filter(|_| self.has_lists);
        listed.chain([row.fields[1]])
    }

    fn wants(&self, name: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&name))
    }

    pub fn takes(&self, row: &Row) -> bool {
        self.names(row).any(|name| self.wants(name))
    }

    /// Fails if `--only` has a name that no row has. A misspelling would otherwise give a set that
    /// is too small.
    fn validate_only<'a>(
        &self,
        text: &'a str,
        rows: &[Row<'a>],
        defaults: &[Row<'a>],
    ) -> Parsed<'a, ()> {
        let mut known: Vec<&str> =
            rows.iter().chain(defaults).flat_map(|row| self.names(row)).collect();
        known.sort_unstable();
        known.dedup();
        let Some(wanted) = self.only.iter().flatten().find(|wanted| !known.contains(wanted)) else {
            return Ok(());
        };
        let cause = format!("no row has {} as its second field", text::quote(wanted));
        Err(Diagnostic::new(&text[..0], cause).remedy(format!("choose {}", choices(known))))
    }

    /// Fails if a row that is not taken has a wanted name among several words, which may be a list. The
    /// name of a block, such as `Arabic Supplement`, is none.
    fn validate_lists<'a>(&self, rows: &[Row<'a>]) -> Parsed<'a, ()> {
        let may_list_one =
            |row: &&Row| !self.takes(row) && row.fields[1].split(' ').any(|it| self.wants(it));
        match rows.iter().find(may_list_one).filter(|_| !rows.iter().all(is_a_block)) {
            Some(row) => {
                Err(Diagnostic::new(row.fields[1], "this may be one name, or a list of several")
                    .remedy("to take the row, add its whole field to --only"))
            }
            None => Ok(()),
        }
    }

    /// Fails if a `bool` is asked of a property whose rows have values, such as `NFC_QC`. Those rows
    /// may be the exceptions to a default of `Yes`.
    fn validate_bool<'a>(&self, rows: &[Row<'a>], defaults: &[Row<'a>]) -> Parsed<'a, ()> {
        let has_a_value =
            |row: &&Row| row.fields.len() == 3 && !row.fields[2].is_empty() && self.takes(row);
        let is_false = |row: &&Row| is_among("N No F False", row.fields[2]);
        let default = defaults.iter().filter(has_a_value).find(|row| !is_false(row));
        match default.or(rows.iter().find(has_a_value)).filter(|_| self.field.is_none()) {
            Some(row) => {
                let cause =
                    format!("{} has values, so its rows make no set", text::quote(row.fields[1]));
                Err(Diagnostic::new(row.fields[2], cause).remedy("take the values with --column 3"))
            }
            None => Ok(()),
        }
    }

    fn text<'a>(&self, row: &Row<'a>) -> Parsed<'a, &'a str> {
        let field = self.field.unwrap_or(1);
        let too_few =
            || Diagnostic::new(row.fields[0], format!("this row has no field {}", field + 1));
        row.fields.get(field).copied().ok_or_else(too_few)
    }

    /// The value of `row`. An empty field is no entry, and nor is the field of a row that is not
    /// taken.
    pub fn value<'a>(&self, row: &Row<'a>) -> Parsed<'a, Option<Number<'a>>> {
        if self.field.is_some() && !self.takes(row) {
            return Ok(None);
        }
        let text = self.text(row)?;
        let refuse = |why: &str| Err(Diagnostic::new(text, format!("{} {why}", text::quote(text))));
        Ok(Some(match (self.field, self.radix) {
            (None, _) => Number::decimal(text, self.takes(row).into()),
            _ if text.is_empty() => return Ok(None),
            (_, Some(_)) if text.contains(' ') => return refuse("is not one number"),
            (_, Some(radix)) => {
                let digits = text.strip_prefix('-').unwrap_or(text);
                let number = Number::parse(digits, Radix::Given(radix))?;
                if digits == text { number } else { number.negated() }
            }
            _ if text.ends_with(", First>") || text.ends_with("-*") => {
                return refuse("stands for another name at each code point");
            }
            _ => Number::name(text),
        }))
    }

    /// The fallback that is given by a `default` which covers every code point.
    pub fn fallback<'a>(&self, default: &Row<'a>) -> Parsed<'a, Option<Fallback<'a>>> {
        match (self.text(default), self.radix) {
            (Ok("<code point>"), Some(_)) => return Ok(Some(Fallback::Index)),
            (Ok("<none>"), Some(_)) => return Ok(None),
            _ => self.validate_one_value(default)?,
        }
        let value = self
            .value(default)
            .map_err(|it| it.remedy("give the default as a number, with --default"));
        Ok(value?.map(Fallback::Value))
    }

    /// Fails at a default such as `<script>`, which stands for another value at each code point.
    pub fn validate_one_value<'a>(&self, default: &Row<'a>) -> Parsed<'a, ()> {
        let name = self.text(default).unwrap_or_default();
        if name.starts_with('<') && name != "<none>" {
            let cause = format!("the default {} is not one value", text::quote(name));
            return Err(
                Diagnostic::new(name, cause).remedy("say what stands for it with --default")
            );
        }
        Ok(())
    }

    /// Fails if a default has a long name, such as `Left_To_Right`, where the rows have short ones. It may
    /// be the same value as one of those, and only another file could tell.
    pub fn validate_spelling<'a>(&self, default: &Row<'a>, rows: &[Row<'a>]) -> Parsed<'a, ()> {
        const LONGEST_SHORT_NAME: usize = 3;
        // `--only` compares the second field, so a long name there matters even if it is not taken.
        let field = if default.has_one_field() { 1 } else { self.field.unwrap_or(1) };
        let Some(&name) = default.fields.get(field) else { return Ok(()) };
        let rows = rows.iter().filter(|row| default.has_one_field() || self.takes(row));
        let mut names = rows.filter_map(|row| row.fields.get(field).copied());
        let is_long = name.len() > 2 && name.contains(char::is_lowercase) && !name.starts_with('<');
        let is_short = |other: &str| {
            other.len() <= LONGEST_SHORT_NAME && other != name && !other.contains('.')
        };
        if self.radix.is_none() && is_long && names.all(is_short) {
            let cause = format!(
                "the rows have short names, and {} may be a long name for one of them",
                text::quote(name)
            );
            return Err(Diagnostic::new(name, cause).remedy(
                "spell each @missing as the rows do; where there is only one, --default can give it",
            ));
        }
        Ok(())
    }
}

/// Whether a row covers whole columns of Unicode's charts, as each row of `Blocks.txt` does.
fn is_a_block(row: &Row) -> bool {
    row.first.value % 16 == 0 && row.last.value % 16 == 15
}
