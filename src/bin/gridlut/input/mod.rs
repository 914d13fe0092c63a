//! Turns bytes into cases: a scanner for clean records, in front of one general reader.
//!
//! The general reader works a line at a time. `source` yields lines, `grammar` follows the boards,
//! `rows` reads cells, `title` tells prose from cells, `diagnosis` finds a fault's real cause, and
//! `epilogue` sees that no board is lost after the final 0.

mod boards;
mod diagnosis;
mod epilogue;
mod grammar;
mod rows;
mod scan;
mod source;
#[cfg(test)]
mod tests;
mod title;

pub use scan::Scanner;

use crate::{error::Error, puzzle::Case, puzzle::Puzzle, sys::Stream};
use grammar::Grammar;
use source::Source;
use std::time::Duration;

/// The most indices in one [`Event::Clean`].
pub const MOST_CLEAN: usize = 1024;

/// How long the reader waits for more input after the final 0. There is a limit, since a program
/// that has sent its 0 may keep the pipe open until we exit.
const LAST_WAIT: Duration = Duration::from_millis(500);
/// The most lines that the reader looks at after the final 0.
const LAST_LINES: usize = 1 << 22;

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
    puzzle: &dyn Puzzle,
    scanner: Option<Scanner>,
    name: &str,
    stream: &mut dyn Stream,
    sink: &mut Sink,
) -> Result<(), Error> {
    drive(Grammar::new(puzzle.about(), name, sink), scanner, Source::new(stream))
}

/// Reads the value of `--board`, where the size may be left out.
pub fn read_argument(puzzle: &dyn Puzzle, mut value: &[u8], sink: &mut Sink) -> Result<(), Error> {
    let mut grammar = Grammar::new(puzzle.about(), "--board", sink);
    grammar.expect_only(&String::from_utf8_lossy(value))?;
    drive(grammar, None, Source::new(&mut value))
}

/// Gives each piece of the stream to the scanner, and whatever the scanner does not take to the
/// grammar.
fn drive(mut grammar: Grammar, scanner: Option<Scanner>, mut source: Source) -> Result<(), Error> {
    let fast_path = scanner.map(|it| (it.scan, scan::Templates::new(&grammar.about.syntax)));
    let (mut indices, mut misses) = ([0; MOST_CLEAN], 0_u8);
    while !grammar.has_ended() {
        let is_free = grammar.is_between_boards();
        // A scanner that keeps missing is tried only now and then.
        if let (Some((scan, templates)), true) = (&fast_path, is_free && misses < 4) {
            let scanned = scan(templates, source.unread(), &mut indices);
            if scanned.records > 0 {
                source.skip(scanned.bytes);
                grammar.records(Event::Clean(&indices[..scanned.records]), scanned.lines)?;
                misses = 0;
                continue;
            }
        }
        let record = is_free.then(|| grammar.boards.plain_record(source.unread()));
        if let Some((case, bytes, lines)) = record.flatten() {
            source.skip(bytes);
            grammar.records(Event::Case(case), lines)?;
            misses = misses.wrapping_add(1);
        } else if let Some(line) = source.line() {
            grammar.line(line)?;
        } else if source.exhausted {
            return grammar.finish();
        } else {
            (grammar.sink)(Event::Waiting)?;
            source.fill().map_err(Error::cannot("read", grammar.name))?;
        }
    }

    for _ in 0..LAST_LINES {
        if let Some(line) = source.line() {
            grammar.line(line)?;
            continue;
        }
        (grammar.sink)(Event::Waiting)?;
        if source.exhausted || !source.stream.is_ready_within(LAST_WAIT) || source.fill().is_err() {
            break;
        }
    }
    grammar.finish()
}
