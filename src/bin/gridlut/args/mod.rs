//! The description of a command line, from which come its parser, its help and its completions.

pub mod completions;
pub mod help;
mod parse;

pub use parse::{Args, suggestion};

use crate::error::Error;

pub struct Command {
    pub name: &'static str,
    pub summary: &'static str,
    /// What follows the name, a line for each form.
    pub usage: &'static [&'static str],
    /// Paragraphs for the help, already wrapped.
    pub details: &'static str,
    pub examples: String,
    pub flags: &'static [&'static Flag],
    /// What the first operand is, and what the others are.
    pub operands: [Takes; 2],
    /// Whether the arguments so far are all that count, so that any more are ignored.
    pub is_complete: fn(&Args) -> bool,
    /// Does the work and gives the exit code.
    pub run: fn(&Args) -> Result<u8, Error>,
}

pub struct Flag {
    /// As it is typed, dashes and all.
    pub name: &'static str,
    pub short: Option<&'static str>,
    /// What the help calls its value; empty if it takes none.
    pub value: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    /// The heading of the group that it starts in the help.
    pub heading: Option<&'static str>,
    /// Whether what looks like an unknown flag is more likely a value for this one.
    pub is_a_stray_value: fn(&str) -> bool,
}

/// The kind of a flag's value, or of an operand.
#[derive(Clone, Copy)]
pub enum Takes {
    Nothing,
    Text,
    File,
    Dir,
    OneOf(fn() -> Vec<&'static str>),
}

pub static HELP: Flag = Flag { short: Some("-h"), ..Flag::switch("--help", "Print this help") };

impl Flag {
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::with(name, "", Takes::Nothing, help)
    }

    pub const fn with(
        name: &'static str,
        value: &'static str,
        takes: Takes,
        help: &'static str,
    ) -> Self {
        Self { name, short: None, value, takes, help, heading: None, is_a_stray_value: |_| false }
    }

    pub const fn heading(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    fn spellings(&self) -> impl Iterator<Item = &'static str> {
        self.short.into_iter().chain([self.name])
    }
}

impl Command {
    /// Its own flags, and `--help`.
    fn all_flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.flags.iter().copied().chain([&HELP])
    }
}
