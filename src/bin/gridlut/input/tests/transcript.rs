//! The property that the seeded tests and the fuzzer both check.

use crate::input::{self, Event, Scanner};
use crate::{puzzle::Puzzle, random::Random, sys::Stream};
use std::io::{self, Read};

/// All that a reader says of an input.
#[derive(Debug, Default, PartialEq)]
pub struct Transcript {
    pub indices: Vec<u16>,
    /// The notes, each with the number of cases that came before it.
    pub notes: Vec<(usize, String)>,
    pub error: Option<String>,
}

/// A stream that hands out its bytes in pieces, whose lengths come from a function.
struct Pieces<'a, F>(&'a [u8], F);

impl<F: FnMut() -> usize> Read for Pieces<'_, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1().max(1));
        self.0.read(&mut buffer[..len])
    }
}

impl<F: FnMut() -> usize> Stream for Pieces<'_, F> {}

/// The transcript, and how many of its cases the scanner took.
pub fn transcribe(
    puzzle: &'static dyn Puzzle,
    scanner: Option<Scanner>,
    bytes: &[u8],
    piece: impl FnMut() -> usize,
) -> (Transcript, usize) {
    let (mut said, mut scanned) = (Transcript::default(), 0);
    let result = input::read(puzzle, scanner, "in", &mut Pieces(bytes, piece), &mut |event| {
        match event {
            Event::Clean(indices) => {
                said.indices.extend(indices);
                scanned += indices.len();
            }
            Event::Case(case) => said.indices.push(case.index()),
            Event::Note(note) => said.notes.push((said.indices.len(), note)),
            Event::Waiting => {}
        }
        Ok(())
    });
    said.error = result.err().map(|error| error.to_string());
    (said, scanned)
}

/// Asserts that every scanner says what the general reader says, whether the input comes whole or
/// in random pieces, and that no message holds a control character.
pub fn assert_readers_agree(puzzle: &'static dyn Puzzle, bytes: &[u8], seed: u64) -> Transcript {
    let (expected, _) = transcribe(puzzle, None, bytes, || usize::MAX);
    let mut random = Random(seed);
    for scanner in Scanner::available() {
        let longest = 1 << random.below(11);
        let whole = transcribe(puzzle, Some(scanner), bytes, || usize::MAX).0;
        let in_pieces = transcribe(puzzle, Some(scanner), bytes, || 1 + random.below(longest)).0;
        for said in [whole, in_pieces] {
            assert_eq!(said, expected, "{} on \"{}\"", scanner.name, bytes.escape_ascii());
        }
    }
    for message in expected.notes.iter().map(|(_, note)| note).chain(&expected.error) {
        assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
    }
    expected
}
