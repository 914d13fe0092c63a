//! Reads a file of the Unicode Character Database, by UAX #44.
//!
//! ```text
//! row     = points ";" field ";" ... [ "#" comment ]
//! points  = hex | hex ".." hex
//! default = "# @missing:" row
//! ```
//!
//! In `UnicodeData.txt`, a row named `<..., First>` and the next, `<..., Last>`, stand for a range.

use super::data::{Data, Fallback, Form};
use super::element::{Element, Kind};
use super::number::{Number, Radix};
use super::{Request, is_blank};
use crate::diagnostic::Diagnostic;
use crate::{pack::Type, text};

const LAST_CODE_POINT: i128 = 0x10_FFFF;
const MISSING: &str = "# @missing:";

struct Row<'a> {
    first: Number<'a>,
    last: Number<'a>,
    /// The code points are field 0 here, and field 1 to the user.
    fields: Vec<&'a str>,
}

/// What the flags take of each row.
struct Query<'b> {
    only: Option<Vec<&'b str>>,
    /// With none, the value is whether the second field is among `only`.
    field: Option<usize>,
    radix: Option<u32>,
}

type Parsed<'a, T> = Result<T, Diagnostic<'a>>;

/// Fails if `text` is plainly such a file, since as a sheet it would be misread.
pub fn refuse(text: &str) -> Parsed<'_, ()> {
    let is_a_range = |line: &str| {
        let points = line.split_once(';').and_then(|(points, _)| points.trim().split_once(".."));
        points.is_some_and(|(first, last)| code_point(first).is_ok() && code_point(last).is_ok())
    };
    let is_its_own =
        |line: &&str| line.starts_with(MISSING) || line.contains(", First>;") || is_a_range(line);
    let is_its_title = |line: &&str| line.starts_with("# ") && line.ends_with(".0.txt");
    match lines(text).take(1).find(is_its_title).or_else(|| lines(text).find(is_its_own)) {
        Some(line) => {
            Err(Diagnostic::new(line, "this is a file of the Unicode Character Database")
                .remedy("give --ucd"))
        }
        None => Ok(()),
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank))
}

pub fn read<'a>(text: &'a str, request: Request) -> Parsed<'a, Data<'a>> {
    let query = Query::of(text, request)?;
    let (rows, mut defaults) = parse(text)?;
    query.validate_only(text, &rows, &defaults)?;
    // A default names its property just where the rows do.
    defaults.retain(|row| query.field.map_or(row.fields.len() == 2, |_| query.takes(row)));
    // A later default overrides an earlier one, and one for every code point overrides them all.
    let for_all =
        defaults.iter().rposition(|row| (row.first.value, row.last.value) == (0, LAST_CODE_POINT));
    let for_some = defaults.split_off(for_all.map_or(0, |at| at + 1));
    let for_all = defaults.pop().filter(|_| request.default.is_none());

    let mut numbers = Vec::new();
    let mut is_listed = vec![false; LAST_CODE_POINT as usize + 1];
    let is_of_one_property = query.field.is_none() && (for_all.is_some() || !for_some.is_empty());
    for row in rows.iter().filter(|row| query.takes(row) || is_of_one_property) {
        if let Some(value) = query.value(row)? {
            numbers.extend([row.first, row.last, value]);
            is_listed[row.first.value as usize..=row.last.value as usize].fill(true);
        }
    }
    for default in for_all.iter().chain(&for_some) {
        query.validate_spelling(default, &rows)?;
    }
    for default in for_some.iter().rev() {
        let value = query.value(default)?;
        for (first, last) in unlisted(&mut is_listed, default) {
            numbers.extend(value.map(|value| [first, last, value]).into_iter().flatten());
        }
    }
    let kind = if query.field.is_none() { Kind::Checked(Type::Bool) } else { Kind::Untyped };
    Ok(Data {
        fallback: for_all.map(|row| query.fallback(&row)).transpose()?.flatten(),
        has_names: query.field.is_some() && query.radix.is_none(),
        ..Data::new("Unicode's data".into(), Element::new("bool", kind), numbers, Form::Ranges)
    })
}

/// The rows, and then the defaults.
fn parse(text: &str) -> Parsed<'_, (Vec<Row<'_>>, Vec<Row<'_>>)> {
    let (mut rows, mut defaults, mut open): (Vec<Row>, _, Option<Row>) =
        (Vec::new(), Vec::new(), None);
    for line in lines(text) {
        let default = line.strip_prefix(MISSING);
        let data = default.unwrap_or(line).split('#').next().unwrap_or_default().trim();
        if data.is_empty() {
            continue;
        }
        let row = Row::parse(data)?;
        match open.take() {
            Some(start)
                if row.fields[1].ends_with(", Last>") && start.first.value <= row.last.value =>
            {
                rows.push(Row { last: row.last, ..start });
            }
            Some(start) => return Err(start.unpaired()),
            None if default.is_some() => defaults.push(row),
            None if row.fields[1].ends_with(", First>") => open = Some(row),
            None if row.fields[1].ends_with(", Last>") => return Err(row.unpaired()),
            None => rows.push(row),
        }
    }
    open.map_or(Ok((rows, defaults)), |start| Err(start.unpaired()))
}

fn code_point(digits: &str) -> Parsed<'_, Number<'_>> {
    let is_hex = (4..=6).contains(&digits.len()) && digits.chars().all(|c| c.is_ascii_hexdigit());
    let value = i128::from_str_radix(digits, 16).ok().filter(|&it| is_hex && it <= LAST_CODE_POINT);
    let cause = || format!("{} is not one code point, or a range of them", text::quote(digits));
    value
        .map(|value| Number::decimal(digits, value))
        .ok_or_else(|| Diagnostic::new(digits, cause()))
}

impl<'a> Row<'a> {
    fn parse(data: &'a str) -> Parsed<'a, Self> {
        let fields: Vec<&str> = data.split(';').map(str::trim).collect();
        let (first, last) = fields[0].split_once("..").unwrap_or((fields[0], fields[0]));
        let (first, last) = (code_point(first)?, code_point(last)?);
        if fields.len() < 2 {
            return Err(Diagnostic::new(data, "this row has no field after its code points"));
        } else if first.value > last.value {
            return Err(Diagnostic::new(fields[0], "this range runs backwards"));
        }
        Ok(Self { first, last, fields })
    }

    fn unpaired(&self) -> Diagnostic<'a> {
        Diagnostic::new(self.fields[1], format!("{} has no partner", text::quote(self.fields[1])))
    }
}

/// The runs within a default's range that no row has. They count as listed from then on.
fn unlisted<'a>(is_listed: &mut [bool], default: &Row<'a>) -> Vec<(Number<'a>, Number<'a>)> {
    let (mut runs, mut start) = (Vec::new(), default.first.value);
    let range = &mut is_listed[default.first.value as usize..=default.last.value as usize];
    for run in range.chunk_by(bool::eq) {
        let [first, last] =
            [start, start + run.len() as i128 - 1].map(|it| Number::decimal(default.fields[0], it));
        runs.extend((!run[0]).then_some((first, last)));
        start += run.len() as i128;
    }
    range.fill(true);
    runs
}

impl<'b> Query<'b> {
    fn of<'a>(text: &'a str, request: Request<'b>) -> Parsed<'a, Self> {
        let field = match (request.column.map(str::parse::<usize>), request.only) {
            (None, Some(_)) => None,
            (None, None) => Some(1),
            (Some(Ok(number @ 2..)), _) => Some(number - 1),
            _ => {
                return Err(Diagnostic::new(
                    &text[..0],
                    "with --ucd, --column takes a field's number from 2",
                ));
            }
        };
        let only = request.only.map(|names| names.split(',').map(str::trim).collect());
        Ok(Self { only, field, radix: request.radix })
    }

    fn takes(&self, row: &Row) -> bool {
        self.only.as_ref().is_none_or(|only| only.contains(&row.fields[1]))
    }

    /// A misspelling would otherwise give a set that is too small.
    fn validate_only<'a>(
        &self,
        text: &'a str,
        rows: &[Row<'a>],
        defaults: &[Row<'a>],
    ) -> Parsed<'a, ()> {
        let mut known: Vec<&str> = rows.iter().chain(defaults).map(|row| row.fields[1]).collect();
        known.sort_unstable();
        known.dedup();
        match self.only.iter().flatten().find(|wanted| !known.contains(wanted)) {
            Some(wanted) => Err(Diagnostic::new(
                &text[..0],
                format!("no row has {} as its second field", text::quote(wanted)),
            )
            .remedy(format!("choose {}", super::choices(known)))),
            None => Ok(()),
        }
    }

    fn text<'a>(&self, row: &Row<'a>) -> Parsed<'a, &'a str> {
        let field = self.field.unwrap_or(1);
        let too_few =
            || Diagnostic::new(row.fields[0], format!("this row has no field {}", field + 1));
        row.fields.get(field).copied().ok_or_else(too_few)
    }

    /// An empty field is no entry.
    fn value<'a>(&self, row: &Row<'a>) -> Parsed<'a, Option<Number<'a>>> {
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

    fn fallback<'a>(&self, default: &Row<'a>) -> Parsed<'a, Option<Fallback<'a>>> {
        match (self.text(default)?, self.radix) {
            ("<code point>", Some(_)) => Ok(Some(Fallback::Index)),
            ("<none>", Some(_)) => Ok(None),
            (other, _) if other.starts_with('<') && other != "<none>" => {
                let cause = format!("the default {} is not one value", text::quote(other));
                Err(Diagnostic::new(other, cause).remedy("say what stands for it with --default"))
            }
            _ => match self.value(default) {
                Ok(value) => Ok(value.map(Fallback::Value)),
                Err(diagnostic) => {
                    Err(diagnostic.remedy("give the default as a number, with --default"))
                }
            },
        }
    }

    /// Fails if a default has a long name, such as `Left_To_Right`, where the rows have short ones. It may
    /// be the same value as one of those, and only another file could tell.
    fn validate_spelling<'a>(&self, default: &Row<'a>, rows: &[Row<'a>]) -> Parsed<'a, ()> {
        const LONGEST_SHORT_NAME: usize = 3;
        let name = self.text(default)?;
        let rows = rows.iter().filter(|row| self.field.is_none() || self.takes(row));
        let mut names = rows.filter_map(|row| self.text(row).ok());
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
