//! Turns bytes into cases: a scanner for clean records, in front of one general reader.
//!
//! The general reader works a line at a time. `source` yields UTF-8, `grammar` follows the
//! boards, `rows` reads cells, and `title` tells prose from cells.

mod grammar;
mod rows;
mod scan;
mod source;
#[cfg(test)]
mod tests;
mod title;

pub use scan::Scanner;
pub use source::Stream;

use crate::error::Error;
use crate::puzzle::{Case, Puzzle};
use crate::remark::{Place, Remark};
use grammar::{CTRL_Z, Grammar};
use scan::Templates;
use source::{LINE_LIMIT, Source};
use std::str;

/// The most indices in one [`Event::Clean`].
pub const MOST_CLEAN: usize = 1024;

/// What a reader finds, in the order of the input.
pub enum Event<'a> {
    /// The [`Case::index`] of each record in a run that the scanner took.
    Clean(&'a [u16]),
    /// A case that the general reader took.
    Case(Case),
    /// Something was skipped, and the user should hear of it.
    Note(String),
    /// The reader is about to ask for more input, which may take any time.
    Waiting,
}

pub type Sink<'a> = dyn FnMut(Event) -> Result<(), Error> + 'a;

/// Reads one input to its end, in constant memory. `name` is for messages.
///
/// With no scanner, every record arrives as an [`Event::Case`], and so keeps its size.
pub fn read(
    puzzle: &'static dyn Puzzle,
    scanner: Option<Scanner>,
    name: &str,
    stream: &mut dyn Stream,
    sink: &mut Sink,
) -> Result<(), Error> {
    let fast_path = scanner.map(|scanner| (scanner, Templates::new(&puzzle.about().syntax)));
    drive(Lines::new(Grammar::new(puzzle), name), fast_path, stream, sink)
}

/// Reads the value of `--board`, where the size may be left out.
pub fn read_argument(
    puzzle: &'static dyn Puzzle,
    mut value: &[u8],
    sink: &mut Sink,
) -> Result<(), Error> {
    let grammar = Grammar::for_argument(puzzle, &source::decode(value))
        .map_err(|cause| Error::Input(format!("--board:1:1: {cause}")))?;
    drive(Lines::new(grammar, "--board"), None, &mut value, sink)
}

/// Gives each piece of the stream to the scanner, if that will have it, or else to `lines`.
fn drive(
    mut lines: Lines,
    fast_path: Option<(Scanner, Templates)>,
    stream: &mut dyn Stream,
    sink: &mut Sink,
) -> Result<(), Error> {
    let mut source = Source::new(stream);
    let mut indices = [0; MOST_CLEAN];
    while !lines.grammar.has_ended() {
        if let (Some((scanner, templates)), true) = (&fast_path, lines.grammar.is_between_boards())
        {
            let scanned = (scanner.scan)(templates, source.unread(), &mut indices);
            if scanned.records > 0 {
                source.skip(scanned.bytes);
                lines.number += scanned.lines as u64;
                lines.grammar.saw_a_board();
                sink(Event::Clean(&indices[..scanned.records]))?;
                continue;
            }
        }
        if let Some(line) = source.line() {
            lines.take(line, sink)?;
        } else if source.is_exhausted() {
            return lines.finish();
        } else {
            sink(Event::Waiting)?;
            source.fill().map_err(Error::cannot("read", lines.name))?;
        }
    }

    // Look for stray text after the final 0, but only among what has arrived, and not for ever.
    for _ in 0..LINE_LIMIT {
        if lines.grammar.has_warned() {
            break;
        } else if let Some(line) = source.line() {
            lines.take(line, sink)?;
        } else if source.is_exhausted() {
            break;
        } else {
            source.fill_without_waiting();
        }
    }
    Ok(())
}

/// Feeds lines to the grammar, and gives its remarks their place.
struct Lines<'a> {
    grammar: Grammar,
    name: &'a str,
    /// Of the last line taken.
    number: u64,
    cases: Vec<Case>,
    /// The last line that left a board unfinished, and its number.
    unfinished: (String, u64),
}

impl<'a> Lines<'a> {
    fn new(grammar: Grammar, name: &'a str) -> Self {
        Self { grammar, name, number: 0, cases: Vec::new(), unfinished: (String::new(), 0) }
    }

    fn take(&mut self, bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
        self.number += 1;
        let line = source::decode(bytes);
        let place = Place { name: self.name, number: self.number, line: &line };
        if !self.grammar.has_ended() {
            if let Some(remark) = source::objection(bytes, &line) {
                return Err(Error::Input(place.error(&remark)));
            }
        }
        let outcome = self.grammar.line(&line, &mut self.cases);
        self.cases.drain(..).try_for_each(|case| sink(Event::Case(case)))?;
        match outcome {
            Ok(None) => {}
            Ok(Some(remark)) => sink(Event::Note(place.note(&remark)))?,
            Err(remark) if str::from_utf8(bytes).is_ok() => {
                return Err(Error::Input(place.error(&remark)));
            }
            Err(remark) => {
                let remedy = "this line is binary data or in a legacy encoding; save it as UTF-8";
                return Err(Error::Input(place.error(&remark.remedy(remedy))));
            }
        }
        let text = line.trim_end_matches(|c| rows::is_blank(c) || c == CTRL_Z);
        if self.grammar.is_within_a_board() && !text.is_empty() {
            self.unfinished.0.replace_range(.., text);
            self.unfinished.1 = self.number;
        }
        Ok(())
    }

    fn finish(&self) -> Result<(), Error> {
        let Some(cause) = self.grammar.objection_to_ending() else { return Ok(()) };
        let (line, number) = match &self.unfinished {
            (line, number) if self.grammar.is_within_a_board() => (line.as_str(), *number),
            _ => ("", self.number.max(1)),
        };
        let place = Place { name: self.name, number, line };
        Err(Error::Input(place.error(&Remark::new(&line[line.len()..], cause))))
    }
}
