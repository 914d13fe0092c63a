//! Reads a file of the Unicode Character Database, by UAX #44.
//!
//! ```text
//! row     = points ";" field ";" ... [ "#" comment ]
//! points  = hex | hex ".." hex
//! default = "# @missing:" row
//! ```
//!
//! In `UnicodeData.txt`, a row named `<..., First>` and the next, `<..., Last>`, stand for a range.

mod query;

use super::data::{Data, Form};
use super::element::{Element, Kind};
use super::number::Number;
use super::request::validate_columns;
use super::{Request, Taken, Wanted, WholeElement, is_blank};
use crate::diagnostic::Diagnostic;
use crate::{pack::Type, text};
use query::Query;

const LAST_CODE_POINT: i128 = 0x10_FFFF;
const MISSING: &str = "# @missing:";

#[derive(Clone)]
struct Row<'a> {
    first: Number<'a>,
    last: Number<'a>,
    /// The row's fields. The code points are field 0 here, and field 1 to the user.
    fields: Vec<&'a str>,
}

type Parsed<'a, T> = Result<T, Diagnostic<'a>>;

/// Fails if `text` is plainly a file of the Unicode Character Database, since as a sheet it would
/// be misread.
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

pub fn read<'a>(text: &'a str, request: Request) -> Parsed<'a, Taken<'a>> {
    let (rows, defaults) = parse(text)?;
    let request = request.settled(|_| false);
    let fields: Vec<String> = match request.records() {
        None => return field(text, &rows, &defaults, request).map(Taken::One),
        Some(Wanted::Listed(fields)) => fields.into_iter().map(String::from).collect(),
        Some(Wanted::All) => {
            // With `--only`, the second field chooses the rows.
            let first = if request.only.is_some() { 3 } else { 2 };
            let is_taken = |row: &&Row| {
                request.only.is_none_or(|only| only.split(',').any(|it| it.trim() == row.fields[1]))
            };
            let last = rows.iter().filter(is_taken).map(|row| row.fields.len()).max().unwrap_or(0);
            (first..=last).map(|number| number.to_string()).collect()
        }
    };
    let mut columns = Vec::new();
    for number in &fields {
        let data = field(text, &rows, &defaults, Request { column: Some(number), ..request })?;
        columns.push((number.clone(), Data { origin: format!("field {number}"), ..data }));
    }
    let places: Vec<usize> =
        fields.iter().filter_map(|it| Some(it.parse::<usize>().ok()? - 1)).collect();
    validate_columns(&places).map_err(|cause| Diagnostic::new(&text[..0], cause))?;
    Ok(Taken::Records(columns, WholeElement::NotWanted))
}

/// The one field, or the set of code points, that `request` asks for.
fn field<'a>(
    text: &'a str,
    rows: &[Row<'a>],
    defaults: &[Row<'a>],
    request: Request,
) -> Parsed<'a, Data<'a>> {
    let query = Query::new(text, request, rows, defaults)?;
    let mut defaults = defaults.to_vec();
    // In a file of several properties, a default names its property in the same field as the rows
    // do.
    defaults.retain(|row| row.has_one_field() || (query.field.is_some() && query.takes(row)));
    // A later default overrides an earlier one, and one for every code point overrides them all.
    let for_all =
        defaults.iter().rposition(|row| (row.first.value, row.last.value) == (0, LAST_CODE_POINT));
    let for_some = defaults.split_off(for_all.map_or(0, |at| at + 1));
    let for_all = defaults.pop().filter(|_| request.default.is_none());

    let mut numbers = Vec::new();
    let mut is_listed = vec![false; LAST_CODE_POINT as usize + 1];
    // A row that is not taken still overrides the defaults, if they are for its property.
    let is_of_one_property = for_all.iter().chain(&for_some).any(Row::has_one_field);
    for row in rows.iter().filter(|row| query.takes(row) || is_of_one_property) {
        let value = query.value(row)?;
        numbers.extend(value.into_iter().flat_map(|value| [row.first, row.last, value]));
        if value.is_some() || !query.takes(row) {
            is_listed[row.first.value as usize..=row.last.value as usize].fill(true);
        }
    }
    for default in for_all.iter().chain(&for_some) {
        query.validate_spelling(default, rows)?;
    }
    for default in for_some.iter().rev() {
        query.validate_one_value(default)?;
        let value = query.value(default)?;
        for (first, last) in unlisted(&mut is_listed, default) {
            numbers.extend(value.into_iter().flat_map(|value| [first, last, value]));
        }
    }

    let fallback = for_all.map(|row| query.fallback(&row)).transpose()?.flatten();
    let is_of_numbers = query.field.is_some() && request.radix.is_some();
    if is_of_numbers && fallback.is_none() && request.default.is_none() {
        let cause = "no @missing line gives a number for the code points that have none";
        return Err(Diagnostic::new(&text[..0], cause)
            .remedy("give --default with a number; or, for a case mapping, --default index"));
    }
    let kind = if query.field.is_none() { Kind::Checked(Type::Bool) } else { Kind::Untyped };
    Ok(Data {
        fallback,
        has_names: query.field.is_some() && !is_of_numbers,
        ..Data::new("Unicode's data".into(), Element::new("bool", kind), numbers, Form::Ranges)
    })
}

/// Parses the file into its rows and its `@missing` defaults.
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

    /// Whether the row has only one field after its code points.
    fn has_one_field(&self) -> bool {
        self.fields.len() == 2
    }

    fn unpaired(&self) -> Diagnostic<'a> {
        Diagnostic::new(self.fields[1], format!("{} has no partner", text::quote(self.fields[1])))
    }
}

/// The runs of code points within a default's range that no row has. They count as listed from then
/// on.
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
