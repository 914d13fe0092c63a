//! What `pack` says of its result, and of the other layouts that it found.

use super::flags::Settings;
use crate::pack::{Estimate, Format, Packed, Table, Target};
use crate::text::{self, count, number};

const LONGEST_BAR: usize = 16;

pub fn of_the_result(
    table: &Table,
    packed: &Packed,
    plain: Option<Estimate>,
    settings: &Settings,
    format: Format,
) -> String {
    let entries = match table.entries() {
        1 => "1 entry".into(),
        entries => number(entries) + " entries",
    };
    let (before, target, estimate) = (
        count(plain.map_or(table.plain_bytes(), |it| it.data_bytes), "byte"),
        settings.target.name(),
        packed.estimate(),
    );
    let mut lines = Vec::new();
    if packed.is_plain() {
        lines.push(format!(
            "{entries}: no layout is smaller by more than the estimate's error, so the plain array of {before} is written"
        ));
    } else {
        let code = format!(" of data and about {} of code,", number(estimate.code_bytes));
        let code = if estimate.luts.is_some() { "" } else { &code };
        let (data, loads) = (number(estimate.data_bytes), count(estimate.loads, "load"));
        lines.push(format!("{entries}: from {before} to {data}{code} in {loads}"));
    }
    if settings.request.allows_an_error {
        let (worst, mean) = (packed.max_error(), packed.mean_error());
        lines.push(format!("Error: {worst} at worst, and {mean:.3} on average."));
    }
    if packed.is_plain() {
        lines.push(format!("On {target}, with its code, that is about {}.", cost(estimate)));
    } else {
        let array =
            plain.map_or(String::new(), |it| format!(", and the array with its code {}", cost(it)));
        lines.push(format!("On {target} that is about {}{array}.", cost(estimate)));
        lines.extend(estimate.cold_cycles.map(|cycles| {
            format!("Those cycles are for a hot index. Any other takes about {cycles}.")
        }));
        lines.push(outline(&format!("Layout: {}.", packed.layout()), 200));
    }
    if !packed.was_run_at_every_index() {
        lines.push(
            "It was checked at every key and near each. There are too many other indices to try, \
             so their bounds hold by construction."
                .into(),
        );
    } else if settings.request.key.is_some()
        || settings.request.is_of_ranges
        || settings.request.is_ucd
    {
        lines.push("It was checked at every index up to the last key.".into());
    }
    if (settings.target, format) == (Target::Avr, Format::Rust) && estimate.data_bytes > 0 {
        lines.push("On an AVR, Rust puts the table in RAM. C output keeps it in flash.".into());
    }
    lines.join("\n")
}

fn cost(estimate: Estimate) -> String {
    match estimate.luts {
        Some(luts) => count(luts, "LUT"),
        None => {
            format!("{} and {}", count(estimate.size(), "byte"), count(estimate.cycles, "cycle"))
        }
    }
}

/// The start of a layout's description, which is ASCII.
fn outline(layout: &str, width: usize) -> String {
    match layout.get(..width).and_then(|start| start.rsplit_once(' ')) {
        Some((words, _)) => format!("{words} ..."),
        None => layout.into(),
    }
}

/// A column of the chart: its heading, and its number if it applies to a row.
type Column = (&'static str, fn(&Packed) -> Option<usize>);

const COLUMNS: [Column; 5] = [
    ("code", |row| row.luts().is_none().then(|| row.code_bytes())),
    ("cycles", |row| row.luts().is_none().then(|| row.cycles())),
    ("cold", |row| row.estimate().cold_cycles.filter(|_| row.luts().is_none())),
    ("loads", |row| Some(row.loads())),
    ("error", |row| (row.max_error() > 0).then(|| row.max_error() as usize)),
];

/// There is one row at least.
pub fn chart(rows: &[Packed], target: Target) -> String {
    let (unit, remark) = match rows[0].luts() {
        Some(_) => ("LUTs", "LUTs are an estimate, with no block RAM"),
        None => ("bytes", "bytes are of data and code. Code and cycles are estimates"),
    };
    let columns = || COLUMNS.iter().filter(|(_, of)| rows.iter().any(|row| of(row).is_some()));
    let mut chart = format!("On {}, {remark}.\n\n{unit:>10}", target.name());
    chart.extend(columns().map(|(heading, _)| format!(" {heading:>6}")));
    chart += &format!("  {:LONGEST_BAR$}  layout\n", "");
    let largest = rows.iter().map(|row| row.estimate().size()).fold(1, usize::max);
    for row in rows {
        let size = row.estimate().size();
        chart += &format!("{:>10}", number(size));
        chart
            .extend(columns().map(|(_, of)| format!(" {:>6}", of(row).map_or("-".into(), number))));
        let bar = "#".repeat((LONGEST_BAR * size).div_ceil(largest));
        chart += &format!("  {bar:LONGEST_BAR$}  {}\n", outline(row.layout(), 44));
    }
    chart
}

pub fn json(rows: &[Packed], table: &Table) -> String {
    let line = |row: &Packed| {
        let mut members = vec![
            ("loads", row.loads().to_string()),
            ("data_bytes", row.data_bytes().to_string()),
            ("code_bytes", row.code_bytes().to_string()),
            ("plain_bytes", table.plain_bytes().to_string()),
            ("layout", text::json(row.layout())),
            ("cycles", row.cycles().to_string()),
            ("max_error", row.max_error().to_string()),
        ];
        members
            .extend(row.estimate().cold_cycles.map(|cycles| ("cold_cycles", cycles.to_string())));
        members.extend(row.luts().map(|luts| ("luts", luts.to_string())));
        text::json_object(&members) + "\n"
    };
    rows.iter().map(line).collect()
}
