//! What `pack` says of its result, and of the other layouts that it found.

use super::flags::{MAX_BYTES, MAX_CYCLES, Settings};
use crate::args::Args;
use crate::pack::{Estimate, Format, Packed, Target};
use crate::table_file::{Column, Rows};
use crate::text::{self, count, number};

const LONGEST_BAR: usize = 16;
const IN_BYTES: &str = "bytes are of data and code. Code and cycles are estimates";
const IN_LUTS: &str = "LUTs are an estimate, with no block RAM";

pub struct Summary<'a> {
    pub column: &'a Column,
    pub settings: &'a Settings<'a>,
    /// The size and time of the plain array, if the table can be one.
    pub plain: Option<Estimate>,
}

/// Whether a file that starts with `text` holds what `--list` writes.
pub fn starts_a_list(text: &str) -> bool {
    let is_a_chart =
        text.starts_with("On ") && [IN_BYTES, IN_LUTS].iter().any(|it| text.contains(it));
    is_a_chart || (text.starts_with(r#"{"loads":"#) && text.contains(r#","data_bytes":"#))
}

/// The summary's lines on what was checked and on where the data lies, for the look-ups of one
/// file.
pub fn caveats(look_ups: &[Packed], settings: &Settings, format: Format) -> Vec<String> {
    let Settings { request, target, .. } = settings;
    let mut lines = Vec::new();
    if request.allows_an_error {
        let worst = look_ups.iter().map(Packed::max_error).max().unwrap_or(0);
        let mean = look_ups.iter().map(Packed::mean_error).sum::<f64>() / look_ups.len() as f64;
        lines.push(format!("Error: {worst} at worst, and {mean:.3} on average."));
    }
    if !look_ups.iter().all(Packed::was_run_at_every_index) {
        lines.push(
            "It was checked at every key and near each. There are too many other indices to try, \
             so their bounds hold by construction."
                .into(),
        );
    } else if request.key.is_some() || request.is_of_ranges || request.is_ucd {
        lines.push("It was checked at every index up to the last key.".into());
    }
    let has_a_table = |it: &Packed| it.data_bytes() + it.estimate().unsized_values > 0;
    if (*target, format) == (Target::Avr, Format::Rust) && look_ups.iter().any(has_a_table) {
        lines.push("On an AVR, Rust puts the table in RAM. C output keeps it in flash.".into());
    }
    lines
}

/// The summary's line on a layout that is far quicker than the one written, with the flag that
/// selects it.
pub fn of_a_quicker_layout(estimate: Estimate, args: &Args) -> Option<String> {
    let (flag, limit) = match estimate.cold_cycles {
        None if !args.has(&MAX_BYTES) => (MAX_CYCLES.name, estimate.cycles),
        // `--max-bytes` is not suggested where some values have an unknown size, since it would
        // have to count them.
        _ if estimate.unsized_values > 0 => return None,
        _ => (MAX_BYTES.name, estimate.size()),
    };
    let (bytes, cycles) =
        (count(estimate.size(), "byte"), estimate.cold_cycles.unwrap_or(estimate.cycles));
    let which = if estimate.cold_cycles.is_some() { " for an index that is not hot" } else { "" };
    Some(format!(
        "Another layout takes {bytes} and only {}{which}. For that, give {flag} {limit}.",
        count(cycles, "cycle")
    ))
}

impl Summary<'_> {
    /// The summary's lines on a look-up that has been written.
    pub fn of_the_result(&self, packed: &Packed, format: Format) -> Vec<String> {
        let (on, estimate) = (self.settings.target.name(), packed.estimate());
        let mut lines = vec![self.sizes(packed)];
        if packed.is_plain() {
            lines.push(format!("On {on}, with its code, that is about {}.", self.cost(estimate)));
            lines.extend(
                self.column
                    .rows
                    .map(|rows| format!("The file's own rows take {}.", self.size_of(rows))),
            );
        } else {
            // A user who gave pairs or ranges never had a plain array, so the comparison is with
            // those rows.
            let array = self.plain.filter(|_| self.column.rows.is_none());
            let array = array.map(|it| format!(", and the array with its code {}", self.cost(it)));
            lines.push(format!(
                "On {on} that is about {}{}.",
                self.cost(estimate),
                array.unwrap_or_default()
            ));
            lines.extend(estimate.cold_cycles.map(|cycles| {
                format!("Those cycles are for a hot index. Any other takes about {cycles}.")
            }));
            lines.push(outline(&format!("Layout: {}.", packed.layout()), 200));
        }
        lines.extend(caveats(std::slice::from_ref(packed), self.settings, format));
        lines
    }

    /// The size of the input's rows in words, such as `24 bytes in 4 ranges`.
    fn size_of(&self, Rows { count: rows, noun, index_bytes }: Rows) -> String {
        let bytes = count(index_bytes + self.column.value_bytes, "byte");
        match self.column.type_of_names {
            Some(_) => format!("{bytes} and {} in {}", self.values(rows), count(rows, noun)),
            None => format!("{bytes} in {}", count(rows, noun)),
        }
    }

    /// The summary's line on the size of the data, before and after packing.
    fn sizes(&self, packed: &Packed) -> String {
        let entries = match self.column.table.entries() {
            1 => "1 entry".into(),
            entries => number(entries) + " entries",
        };
        let before = match (self.column.rows, self.plain.filter(|it| it.unsized_values > 0)) {
            (Some(rows), _) if !packed.is_plain() => self.size_of(rows),
            (_, Some(plain)) => self.values(plain.unsized_values),
            (_, None) => count(self.plain_bytes(), "byte"),
        };
        let estimate @ Estimate { data_bytes, code_bytes, .. } = packed.estimate();
        let loads = count(estimate.loads, "load");
        if packed.is_plain() {
            format!(
                "{entries}: no layout is smaller by more than the estimate's error, so the plain array of {before} is written"
            )
        } else if estimate.luts.is_some() {
            format!("{entries}: from {before} to {} in {loads}", number(data_bytes))
        } else if estimate.unsized_values > 0 {
            let (data, code, values) = (
                count(data_bytes, "byte"),
                number(code_bytes),
                self.values(estimate.unsized_values),
            );
            format!(
                "{entries}: from {before} to {data} of data, about {code} of code, and {values}, in {loads}"
            )
        } else {
            let (data, code) = (number(data_bytes), number(code_bytes));
            format!(
                "{entries}: from {before} to {data} of data and about {code} of code, in {loads}"
            )
        }
    }

    fn plain_bytes(&self) -> usize {
        self.plain.map_or(self.column.table.plain_bytes(), |it| it.data_bytes)
    }

    /// A number of named values in words, such as `3 values of enum mode`.
    fn values(&self, how_many: usize) -> String {
        format!("{} of {}", count(how_many, "value"), self.type_of_names())
    }

    fn type_of_names(&self) -> String {
        text::escape(self.column.type_of_names.as_deref().unwrap_or_default())
    }

    fn cost(&self, estimate: Estimate) -> String {
        let (bytes, cycles) = (count(estimate.size(), "byte"), count(estimate.cycles, "cycle"));
        match (estimate.luts, estimate.unsized_values) {
            (Some(luts), _) => count(luts, "LUT"),
            (None, 0) => format!("{bytes} and {cycles}"),
            (None, _) => {
                format!("{bytes} and {}, in {cycles}", self.values(estimate.unsized_values))
            }
        }
    }

    /// The chart for `--list`. `rows` must not be empty.
    pub fn chart(&self, rows: &[Packed]) -> String {
        let (unit, remark) =
            if rows[0].luts().is_some() { ("LUTs", IN_LUTS) } else { ("bytes", IN_BYTES) };
        let mut chart = format!("On {}, {remark}.\n", self.settings.target.name());
        if rows[0].estimate().unsized_values > 0 {
            let name = self.type_of_names();
            chart += &format!("Beside those bytes, each row has some values of {name}.\n");
        }
        let columns = || COLUMNS.iter().filter(|(_, of)| rows.iter().any(|row| of(row).is_some()));
        chart += &format!("\n{unit:>10}");
        chart.extend(columns().map(|(heading, _)| format!(" {heading:>6}")));
        chart += &format!("  {:LONGEST_BAR$}  layout\n", "");
        let least_size = |row: &Packed| row.estimate().size() + row.estimate().unsized_values;
        let largest = rows.iter().map(least_size).fold(1, usize::max);
        for row in rows {
            chart += &format!("{:>10}", number(row.estimate().size()));
            chart.extend(
                columns().map(|(_, of)| format!(" {:>6}", of(row).map_or("-".into(), number))),
            );
            let bar = "#".repeat((LONGEST_BAR * least_size(row)).div_ceil(largest));
            chart += &format!("  {bar:LONGEST_BAR$}  {}\n", outline(row.layout(), 44));
        }
        chart
    }

    pub fn json(&self, rows: &[Packed]) -> String {
        let line = |row: &Packed| {
            let mut members = vec![
                ("loads", row.loads().to_string()),
                ("data_bytes", row.data_bytes().to_string()),
                ("code_bytes", row.code_bytes().to_string()),
                ("plain_bytes", self.plain_bytes().to_string()),
                ("layout", text::json(row.layout())),
                ("cycles", row.cycles().to_string()),
                ("max_error", row.max_error().to_string()),
            ];
            members.extend(
                row.estimate().cold_cycles.map(|cycles| ("cold_cycles", cycles.to_string())),
            );
            members.extend(row.luts().map(|luts| ("luts", luts.to_string())));
            members
                .extend(unsized_values(row).map(|values| ("unsized_values", values.to_string())));
            text::json_object(&members) + "\n"
        };
        rows.iter().map(line).collect()
    }
}

fn unsized_values(row: &Packed) -> Option<usize> {
    Some(row.estimate().unsized_values).filter(|&values| values > 0)
}

/// A layout's description, cut to `width` characters. The description is ASCII.
pub fn outline(layout: &str, width: usize) -> String {
    match layout.get(..width).and_then(|start| start.rsplit_once(' ')) {
        Some((words, _)) => format!("{words} ..."),
        None => layout.into(),
    }
}

/// A column of the chart: its heading, and its number if it applies to a row.
type ChartColumn = (&'static str, fn(&Packed) -> Option<usize>);

const COLUMNS: [ChartColumn; 6] = [
    ("values", unsized_values),
    ("code", |row| row.luts().is_none().then(|| row.code_bytes())),
    ("cycles", |row| row.luts().is_none().then(|| row.cycles())),
    ("cold", |row| row.estimate().cold_cycles.filter(|_| row.luts().is_none())),
    ("loads", |row| Some(row.loads())),
    ("error", |row| (row.max_error() > 0).then(|| row.max_error() as usize)),
];
