//! What `survey` prints. A symbol's name is the user's text, and stays text everywhere.

use super::super::output;
use super::LEAST_BYTES;
use super::trial::{Outcome, Subject};
use crate::pack::Target;
use crate::shell;
use crate::text::{self, count, number};
use std::ffi::OsStr;

/// A table that would shrink.
pub struct Row {
    name: String,
    bytes: usize,
    target: Target,
    outcome: Outcome,
    /// The `pack` command that gives this outcome.
    command: String,
}

impl Row {
    pub fn new(file: &OsStr, name: &str, subject: Subject, outcome: Outcome) -> Self {
        let command = format!(
            "gridlut pack {} --array {} --type {} --target {} --quick",
            output::operand(file),
            shell::word(name.as_ref()),
            outcome.element.name(),
            subject.target.name()
        );
        Self {
            name: name.into(),
            bytes: subject.data.bytes.len(),
            target: subject.target,
            outcome,
            command,
        }
    }

    fn packed_bytes(&self) -> usize {
        self.outcome.estimate.size()
    }

    pub fn saving(&self) -> usize {
        self.bytes - self.packed_bytes()
    }
}

pub fn json(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let members = [
            ("name", text::json(&row.name)),
            ("bytes", row.bytes.to_string()),
            ("packed_bytes", row.packed_bytes().to_string()),
            ("cycles", row.outcome.estimate.cycles.to_string()),
            ("type", text::json(row.outcome.element.name())),
            ("command", text::json(&row.command)),
        ];
        text::json_object(&members) + "\n"
    };
    rows.iter().map(line).collect()
}

/// The survey's report as text. `tried` is the number of tables tried, including those that would
/// not shrink.
pub fn text(rows: &[Row], tried: usize) -> String {
    let tried = format!("{} of {LEAST_BYTES} bytes or more", count(tried, "constant"));
    let Some(first) = rows.first() else { return format!("Of {tried}, none would shrink.\n") };
    let is_in_use = |target: &&Target| rows.iter().any(|row| row.target == **target);
    let targets: Vec<&str> = Target::ALL.iter().filter(is_in_use).map(|it| it.name()).collect();
    let mut report = format!(
        "Of {tried}, {} would shrink. Packed bytes and cycles are estimates for {}.\n\n",
        number(rows.len()),
        text::one_of(&targets)
    );

    let line = |[bytes, packed, saving, cycles, element, name]: [&str; 6]| {
        format!("{bytes:>10} {packed:>10} {saving:>10} {cycles:>7}  {element:4}  {name}\n")
    };
    report += &line(["bytes", "packed", "saving", "cycles", "type", "name"]);
    for row in rows {
        let [bytes, packed, saving, cycles] =
            [row.bytes, row.packed_bytes(), row.saving(), row.outcome.estimate.cycles].map(number);
        report += &line([
            &bytes,
            &packed,
            &saving,
            &cycles,
            row.outcome.element.name(),
            &text::escape(&row.name),
        ]);
    }
    let total = |of: fn(&Row) -> usize| number(rows.iter().map(of).sum());
    report += &line([
        &total(|row| row.bytes),
        &total(Row::packed_bytes),
        &total(Row::saving),
        "",
        "",
        "total",
    ]);
    report
        + "\nThe type is a guess: the one that packs smallest. Give pack the one that the source has.\n\
           A table that callers reach by a pointer cannot be replaced. To pack the first:\n\n  "
        + &first.command
        + "\n"
}
