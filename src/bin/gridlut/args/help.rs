//! The text of `--help`.

use super::{Command, Flag, Takes};
use crate::text;

pub fn overview(commands: &[Command]) -> String {
    let list = columns(commands.iter().map(|c| (c.name.to_owned(), c.summary.to_owned())));
    let examples: Vec<&str> = commands.iter().filter_map(|c| c.examples.lines().next()).collect();
    format!(
        "Every answer to small judge puzzles, from tables compiled in.\n\n\
         Usage: gridlut COMMAND [ARG...]\n       gridlut --help | --version\n\n\
         Commands:\n{list}\nExamples:\n{}\n\
         `gridlut COMMAND --help` says more. Exit 0 is success, 1 means that the thing under\n\
         test is wrong, and 2 is bad usage, bad input or an I/O error.\n",
        indent(&examples.join("\n")),
    )
}

pub fn of(command: &Command) -> String {
    let form = |form| format!("gridlut {} {form}", command.name).trim_end().to_owned();
    let usage: Vec<String> = command.usage.iter().map(form).collect();
    format!(
        "{}.\n\nUsage: {}\n\n{}\n{}\nExamples:\n{}",
        command.summary,
        usage.join("\n       "),
        command.details,
        flags(command),
        indent(&command.examples),
    )
}

/// The help's list of flags: each group under its heading, with the columns of all groups lined up.
fn flags(command: &Command) -> String {
    let (lines, mut text) = (columns(command.all_flags().map(describe)), String::new());
    for (flag, line) in command.all_flags().zip(lines.lines()) {
        let heading = flag.heading.or(text.is_empty().then_some("Flags"));
        text.extend(heading.map(|heading| format!("\n{heading}:\n")));
        text += &format!("{line}\n");
    }
    text
}

fn describe(flag: &Flag) -> (String, String) {
    let spellings = flag.spellings().collect::<Vec<_>>().join(", ");
    let help = match flag.takes {
        Takes::OneOf(choices) => format!("{}: {}", flag.help, text::one_of(&choices())),
        _ => flag.help.to_owned(),
    };
    (format!("{spellings} {}", flag.value).trim_end().to_owned(), help)
}

fn columns(rows: impl Iterator<Item = (String, String)>) -> String {
    let rows: Vec<_> = rows.collect();
    let width = rows.iter().map(|(left, _)| left.len()).max().unwrap_or(0);
    rows.iter()
        .fold(String::new(), |all, (left, right)| all + &format!("  {left:width$}  {right}\n"))
}

fn indent(text: &str) -> String {
    text.lines().flat_map(|line| ["  ", line, "\n"]).collect()
}
