//! Grades a solver's output against the tables, by testlib's rules for tokens.

use super::Verdict;
use crate::puzzle::{Case, Puzzle, cell};
use crate::text;
use gridlut::Cells;
use std::{borrow::Cow, iter, str};

/// Something wrong with an output.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub verdict: Verdict,
    /// The position of the case that the mistake belongs to, counted from 0.
    pub at: usize,
    /// What is wrong, as text that is safe to print.
    pub message: String,
    /// The cells that the solver listed an odd number of times, if its list was whole.
    pub moves: Option<Cells>,
    pub clue: Option<Clue>,
}

/// A sign of what lies behind a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    /// The output ends too soon.
    StopsShort,
    /// A row or a column is 0.
    CountsFromZero,
}

impl Mistake {
    pub fn new(verdict: Verdict, at: usize, message: String) -> Self {
        Self { verdict, at, message, moves: None, clue: None }
    }

    fn with_clue(self, clue: Clue, if_so: bool) -> Self {
        Self { clue: if_so.then_some(clue), ..self }
    }
}

/// The most bytes of output that are graded for an input of `cases` cases. It is many times what
/// any right answer needs.
pub fn output_limit(cases: usize) -> usize {
    64 * 1024 + 256 * cases
}

#[derive(Clone, Copy)]
pub struct Grader<'a> {
    pub puzzle: &'a dyn Puzzle,
    /// Whether to demand exactly the bytes that gridlut prints.
    pub strict: bool,
}

impl Grader<'_> {
    /// Every mistake in `output`, in order. After malformed output the rest cannot be matched to
    /// its cases, so a [`Verdict::BadOutput`] is always the last.
    pub fn mistakes(self, cases: &[Case], output: &[u8]) -> Vec<Mistake> {
        self.grade(cases, output, usize::MAX)
    }

    pub fn first_mistake(self, cases: &[Case], output: &[u8]) -> Option<Mistake> {
        self.grade(cases, output, 1).into_iter().next()
    }

    /// Finds the mistakes in `output`, and stops once it has `enough` of them.
    fn grade(self, cases: &[Case], output: &[u8], enough: usize) -> Vec<Mistake> {
        let expected = self.puzzle.output_for(cases);
        let output = &*with_plain_line_ends(output);
        if output == expected {
            return Vec::new();
        }
        let mut mistakes = Vec::new();
        let mut tokens = tokens(output);
        for (at, &case) in cases.iter().enumerate() {
            let mut answer = Answer::default();
            let mut has_run_out = false;
            let mut watched = tokens.by_ref().chain(iter::from_fn(|| {
                has_run_out = true;
                None
            }));
            let read = answer.read(self.puzzle, case, &mut watched);
            // An answer that was already wrong is a wrong answer, whatever came after.
            if let Some(message) = answer.objection {
                let wrong = Mistake::new(Verdict::WrongAnswer, at, message);
                let wrong = Mistake { moves: answer.moves, ..wrong };
                mistakes.push(wrong.with_clue(Clue::CountsFromZero, answer.has_a_zero));
            }
            if let Err(message) = read {
                let malformed = Mistake::new(Verdict::BadOutput, at, message);
                mistakes.push(malformed.with_clue(Clue::StopsShort, has_run_out));
                return mistakes;
            } else if mistakes.len() >= enough {
                return mistakes;
            }
        }
        if let Some(extra) = tokens.next() {
            let message = format!("{} follows the last answer", quote(extra));
            mistakes.push(Mistake::new(Verdict::BadOutput, cases.len().saturating_sub(1), message));
        } else if self.strict && mistakes.is_empty() {
            mistakes.push(first_difference(self.puzzle, cases, &expected, output));
        }
        mistakes
    }
}

/// `output` with CRLF turned into LF, since on Windows a program that prints a line end gets CRLF.
fn with_plain_line_ends(output: &[u8]) -> Cow<'_, [u8]> {
    if !cfg!(windows) {
        return output.into();
    }
    let kept = (0..output.len()).filter(|&at| !output[at..].starts_with(b"\r\n"));
    kept.map(|at| output[at]).collect()
}

fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let output = output.strip_prefix("\u{feff}".as_bytes()).unwrap_or(output);
    output.split(|byte| b" \t\r\n".contains(byte)).filter(|token| !token.is_empty())
}

/// What is known of one answer, from as much of it as could be read.
#[derive(Default)]
struct Answer {
    /// The first reason why the answer is wrong.
    objection: Option<String>,
    moves: Option<Cells>,
    has_a_zero: bool,
}

impl Answer {
    /// Reads one answer. An error says how the answer is malformed.
    fn read<'a>(
        &mut self,
        puzzle: &dyn Puzzle,
        case: Case,
        tokens: &mut impl Iterator<Item = &'a [u8]>,
    ) -> Result<(), String> {
        let about = puzzle.about();
        let (expected, count) = (puzzle.solve(case).len(), integer(tokens.next(), "the answer")?);
        if count != expected.into() {
            self.object(format!("expected {}, got {count}", text::count(expected, about.unit)));
        }
        if !about.lists_cells || count < 0 {
            return Ok(());
        }

        let mut moves = Some(Cells::EMPTY);
        for _ in 0..count {
            let row = self.coordinate(tokens.next(), "a row", case.size)?;
            let column = self.coordinate(tokens.next(), "a column", case.size)?;
            let cell = row.zip(column).map(|(row, column)| cell(row, column));
            moves = moves.zip(cell).map(|(moves, cell)| moves ^ cell);
        }
        self.moves = moves;
        if let Some(left @ 1..) = moves.map(|moves| puzzle.replay(case, moves).len()) {
            self.object(format!("these moves leave {left} of the cells {}", about.marked));
        }
        Ok(())
    }

    /// A row or column, counted from 0, or `None` if it is off the grid.
    fn coordinate(
        &mut self,
        token: Option<&[u8]>,
        what: &str,
        size: u8,
    ) -> Result<Option<u8>, String> {
        let number = integer(token, what)?;
        if (1..=size.into()).contains(&number) {
            return Ok(Some(number as u8 - 1));
        }
        self.has_a_zero |= number == 0;
        self.object(format!("{number} is not {what} from 1 to {size}"));
        Ok(None)
    }

    fn object(&mut self, why: String) {
        self.objection.get_or_insert(why);
    }
}

/// Parses a 32-bit integer in its one plain spelling: not `06`, `+6` or `-0`.
fn integer(token: Option<&[u8]>, what: &str) -> Result<i32, String> {
    let token = token.ok_or_else(|| format!("the output ends where {what} should be"))?;
    let number = str::from_utf8(token).ok().and_then(|token| token.parse::<i32>().ok());
    number
        .filter(|number| number.to_string().as_bytes() == token)
        .ok_or_else(|| format!("{what} should be a plain 32-bit integer, not {}", quote(token)))
}

/// The first difference from the expected bytes, for an output whose answers are right.
fn first_difference(
    puzzle: &dyn Puzzle,
    cases: &[Case],
    expected: &[u8],
    output: &[u8],
) -> Mistake {
    let same = expected.iter().zip(output).take_while(|(a, b)| a == b).count();
    let mut end = 0;
    let at = cases.iter().position(|&case| {
        end += puzzle.output_for(&[case]).len();
        end > same
    });
    let start = expected[..same].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let line =
        |text: &[u8]| quote(text[start..].split_inclusive(|&b| b == b'\n').next().unwrap_or(b""));
    let is_spacing = tokens(expected).eq(tokens(output));
    Mistake::new(
        if is_spacing { Verdict::BadOutput } else { Verdict::WrongAnswer },
        at.unwrap_or(cases.len().saturating_sub(1)),
        format!(
            "right but for --strict, which expects {} in place of {}",
            line(expected),
            line(output)
        ),
    )
    .with_clue(Clue::StopsShort, same == output.len())
}

fn quote(bytes: &[u8]) -> String {
    text::quote(&String::from_utf8_lossy(&bytes[..bytes.len().min(256)]))
}
