//! The description of a command line, from which come its parser, its help and its completions.

pub mod completions;
pub mod help;
mod parse;

pub use parse::{Args, suggestion};

use crate::error::Error;

pub struct Command {
    pub name: &'static str,
    pub summary: &'static str,
    /// What follows the command's name in the usage, with a line for each form.
    pub usage: &'static [&'static str],
    /// Paragraphs for the help, already wrapped.
    pub details: &'static str,
    pub examples: String,
    pub flags: &'static [&'static Flag],
    /// The kind of the first operand, and the kind of all later operands.
    pub operands: [Takes; 2],
    /// Whether the arguments so far are all that the command needs, so that any more are ignored.
    pub is_complete: fn(&Args) -> bool,
    /// Runs the command, and returns the exit code.
    pub run: fn(&Args) -> Result<u8, Error>,
}

pub struct Flag {
    /// The flag as it is typed, with its dashes.
    pub name: &'static str,
    pub short: Option<&'static str>,
    /// What the help calls the flag's value. It is empty if the flag takes no value.
    pub value: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    /// The heading in the help, if this flag is the first of a group.
    pub heading: Option<&'static str>,
    /// Whether a word that looks like an unknown flag is more likely a value meant for this flag.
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
    /// The command's own flags, and `--help`.
    fn all_flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.flags.iter().copied().chain([&HELP])
    }
}
