//! What `pack` says of its result, and of the other layouts that it found.

use crate::pack::{Packed, Table, cost::Cost};
use crate::text::{self, count, number};

const LONGEST_BAR: usize = 16;

/// `plain` is the cost of the plain array, with its own code.
pub fn of_the_result(table: &Table, packed: &Packed, plain: Cost) -> String {
    let entries =
        if table.shape.len == 1 { "1 entry".into() } else { number(table.shape.len) + " entries" };
    let (before, target) = (count(table.plain_bytes(), "byte"), packed.target.name());
    let (data, loads) = (number(packed.data_bytes()), count(packed.loads(), "load"));
    let (change, cost, plain_cost) = match packed.luts() {
        Some(luts) => {
            (format!("{data} in {loads}"), count(luts, "LUT"), count(plain.whole_size(), "LUT"))
        }
        None => (
            format!("{data} of data and about {} of code, in {loads}", number(packed.code_bytes())),
            size_and_time(size(packed), packed.cycles()),
            size_and_time(plain.whole_size(), plain.cycles()),
        ),
    };
    let error = packed.error_report().map(|words| words + "\n").unwrap_or_default();
    match packed.is_plain {
        true => format!(
            "{entries}: nothing beats the plain array of {before} beyond doubt, so that is written\n\
             {error}On {target}, with its code, that is about {cost}."
        ),
        false => format!(
            "{entries}: from {before} to {change}\n\
             {error}On {target} that is about {cost}, and the array with its code {plain_cost}.\n{}",
            outline(&packed.explanation(), 200)
        ),
    }
}

fn size_and_time(bytes: usize, cycles: usize) -> String {
    format!("{} and {}", count(bytes, "byte"), count(cycles, "cycle"))
}

/// In bytes, or in LUTs.
fn size(packed: &Packed) -> usize {
    packed.luts().unwrap_or(packed.data_bytes() + packed.code_bytes())
}

/// The start of a layout's description, which is ASCII. The generated file has all of it.
fn outline(layout: &str, width: usize) -> String {
    match layout.get(..width).and_then(|start| start.rsplit_once(' ')) {
        Some((words, _)) => format!("{words} ..."),
        None => layout.into(),
    }
}

/// There is one row at least.
pub fn chart(rows: &[Packed]) -> String {
    let (target, is_logic) = (rows[0].target.name(), rows[0].luts().is_some());
    let (remark, heading) = match is_logic {
        true => ("LUTs are an estimate, with no block RAM", "      LUTs  loads"),
        false => (
            "bytes are of data and code. Code and cycles are estimates",
            "     bytes   code cycles  loads",
        ),
    };
    let has_errors = rows[0].error_report().is_some();
    let error = if has_errors { "  error" } else { "" };
    let mut chart =
        format!("On {target}, {remark}.\n\n{heading}{error}  {:LONGEST_BAR$}  layout\n", "");
    let largest = rows.iter().map(size).fold(1, usize::max);
    for row in rows {
        chart += &format!("{:>10}", number(size(row)));
        if !is_logic {
            chart += &format!(" {:>6} {:>6}", number(row.code_bytes()), number(row.cycles()));
        }
        let bar = "#".repeat((LONGEST_BAR * size(row)).div_ceil(largest));
        chart += &format!(" {:6}", row.loads());
        chart.extend(has_errors.then(|| format!(" {:>6}", number(row.max_error() as usize))));
        chart += &format!("  {bar:LONGEST_BAR$}  {}\n", outline(&row.layout, 44));
    }
    chart
}

pub fn json(table: &Table, rows: &[Packed]) -> String {
    let line = |row: &Packed| {
        let mut members = vec![
            ("loads", row.loads().to_string()),
            ("data_bytes", row.data_bytes().to_string()),
            ("code_bytes", row.code_bytes().to_string()),
            ("plain_bytes", table.plain_bytes().to_string()),
            ("layout", text::json(&row.layout)),
            ("cycles", row.cycles().to_string()),
            ("max_error", row.max_error().to_string()),
        ];
        members.extend(row.luts().map(|luts| ("luts", luts.to_string())));
        text::json_object(&members) + "\n"
    };
    rows.iter().map(line).collect()
}
