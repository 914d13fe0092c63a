//! Follows an input from line to line: titles, then sizes and rows, then the end.

use super::rows::{Position, is_blank, symbol, words};
use super::title;
use crate::puzzle::{self, About, Case, Puzzle};
use crate::remark::{Remark, offset};
use crate::text;
use gridlut::Cells;

pub const CTRL_Z: char = '\x1a';
/// Lines of a title that get a note each. A longer one is skipped with no more said.
const NOTED_TITLES: usize = 5;

/// A note for the user, or none, or an error.
type Outcome<'a> = Result<Option<Remark<'a>>, Remark<'a>>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// No board has begun.
    Preamble {
        titles: usize,
    },
    Boards,
    /// What is named here has been seen, and only blanks may follow it.
    Closed(&'static str),
    /// The final 0 has been seen, and nothing after it is an error.
    Ended {
        warned: bool,
    },
}

pub struct Grammar {
    about: &'static About,
    phase: Phase,
    /// The board being read, and how many of its rows have come.
    partial: Option<(Case, u8)>,
    /// Whether the input has held a row or a final 0.
    has_content: bool,
}

impl Grammar {
    pub fn new(puzzle: &dyn Puzzle) -> Self {
        let phase = Phase::Preamble { titles: 0 };
        Self { about: puzzle.about(), phase, partial: None, has_content: false }
    }

    /// For text that is all board. If it does not start with a size, its rows give one.
    pub fn for_argument(puzzle: &dyn Puzzle, text: &str) -> Result<Self, String> {
        let mut grammar = Self { phase: Phase::Boards, ..Self::new(puzzle) };
        if grammar.about.syntax.sized && tokens(text).next().is_some_and(|first| !is_number(first))
        {
            let rows = text.split(['/', '\n', '\r']).filter(|row| words(row).count() > 0).count();
            let size = match (rows, tokens(text).count()) {
                (1, count) if tokens(text).all(|word| word.len() == 1) => count.isqrt(),
                (1, count) => count,
                _ => rows,
            };
            if size > 4 {
                return Err(format!(
                    "the {} has {size} rows, and 4 is the most",
                    grammar.about.noun
                ));
            }
            grammar.begin(size as u8);
        }
        Ok(grammar)
    }

    pub fn is_between_boards(&self) -> bool {
        self.partial.is_none() && matches!(self.phase, Phase::Preamble { .. } | Phase::Boards)
    }

    pub fn is_within_a_board(&self) -> bool {
        self.partial.is_some()
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Ended { .. })
    }

    pub fn has_warned(&self) -> bool {
        self.phase == Phase::Ended { warned: true }
    }

    pub fn saw_a_board(&mut self) {
        (self.phase, self.has_content) = (Phase::Boards, true);
    }

    /// Why the input cannot end here.
    pub fn objection_to_ending(&self) -> Option<String> {
        match self.partial {
            Some((case, rows)) => {
                Some(format!("the input ends after {rows} of {}", text::count(case.size, "row")))
            }
            None => (!self.has_content).then(|| format!("the input holds no {}", self.about.noun)),
        }
    }

    /// Takes one line, and appends the cases that it completes, even if an error follows them.
    pub fn line<'a>(&mut self, line: &'a str, cases: &mut Vec<Case>) -> Outcome<'a> {
        let Some((before, after)) = line.split_once(CTRL_Z) else { return self.text(line, cases) };
        let note = self.text(before, cases)?;
        if !self.has_ended() {
            self.phase = Phase::Closed("Ctrl-Z, which ends the input");
        }
        Ok(self.text(after.trim_start_matches(CTRL_Z), cases)?.or(note))
    }

    fn text<'a>(&mut self, text: &'a str, cases: &mut Vec<Case>) -> Outcome<'a> {
        let text = text.trim_matches(is_blank);
        let syntax = &self.about.syntax;
        match self.phase {
            _ if text.is_empty() => Ok(None),
            Phase::Ended { warned: true } => Ok(None),
            Phase::Closed(by) => Err(Remark::new(text, format!("there is more after the {by}"))
                .remedy("remove one or the other")),
            _ if self.partial.is_none() && title::is_fence(text) => {
                if let Phase::Preamble { .. } = self.phase {
                    return Ok(self.skip(text, "a code fence"));
                }
                self.phase = match self.phase {
                    Phase::Boards => Phase::Closed("closing code fence"),
                    ended => ended,
                };
                Ok(Some(Remark::new(text, "note: skipped a code fence")))
            }
            Phase::Ended { .. } => {
                self.phase = Phase::Ended { warned: true };
                let warning =
                    "warning: the input goes on after its final 0, and the rest is ignored";
                Ok(Some(Remark::new(text, warning)))
            }
            Phase::Preamble { titles }
                if title::is_title(syntax, text)
                    || (titles > 0 && title::is_underline(syntax, text)) =>
            {
                Ok(self.skip(text, "a title"))
            }
            _ => {
                let is_first = !self.has_content;
                self.boards(text, cases)
                    .map_err(|error| self.other_puzzle(text).filter(|_| is_first).unwrap_or(error))
            }
        }
    }

    fn skip<'a>(&mut self, text: &'a str, what: &str) -> Option<Remark<'a>> {
        let Phase::Preamble { titles } = &mut self.phase else { return None };
        *titles = titles.saturating_add(1);
        let more = if *titles == NOTED_TITLES { " (more such lines get no note)" } else { "" };
        (*titles <= NOTED_TITLES).then(|| {
            Remark::new(text, format!("note: skipped {what}: {}{more}", text::quote(text)))
        })
    }

    /// Names the puzzle, other than this one, whose input could start with `text`.
    fn other_puzzle<'a>(&self, text: &'a str) -> Option<Remark<'a>> {
        let reads_it = |other: &dyn Puzzle| {
            let mut other = Self::new(other);
            let is_rows = text.len() > 1 && tokens(text).all(|token| other.is_cells(token));
            tokens(text).next().is_some()
                && (is_rows || other.boards(text, &mut Vec::new()).is_ok())
        };
        let mut others = puzzle::ALL.iter().filter(|other| other.about().name != self.about.name);
        let other = others.find(|&&other| reads_it(other))?.about();
        let cause =
            format!("this looks like {} input, not {} input", other.title, self.about.title);
        Some(Remark::new(text, cause).remedy(format!("try `gridlut {}`", other.name)))
    }

    /// Takes a line of sizes and rows.
    fn boards<'a>(&mut self, text: &'a str, cases: &mut Vec<Case>) -> Outcome<'a> {
        let sized = self.about.syntax.sized;
        let continued = self.partial.is_some();
        let mut tokens = tokens(text).peekable();
        while let Some(first) = tokens.next() {
            let start = offset(text, first);
            if sized && self.partial.is_none() {
                match self.size(first)? {
                    0 => {
                        (self.phase, self.has_content) = (Phase::Ended { warned: false }, true);
                        return self
                            .text(text[start + 1..].trim_start_matches(is_separator), cases);
                    }
                    size => self.begin(size),
                }
                continue;
            }
            // A stretch runs to the next slash, the next size or the end of the line.
            let mut end = start + first.len();
            while let Some(word) = tokens.next_if(|word| {
                !(text[end..offset(text, word)].contains('/') || (sized && is_number(word)))
            }) {
                end = offset(text, word) + word.len();
            }
            let more_rows = tokens.peek().is_some_and(|next| self.is_cells(next));
            // Only a line that starts with a grid's first row may go on to another grid.
            let may_run_on = !sized && !continued;
            self.rows(&text[start..end], cases, more_rows, may_run_on)?;
        }
        Ok(None)
    }

    fn size<'a>(&self, word: &'a str) -> Result<u8, Remark<'a>> {
        let quoted = || text::quote(word);
        match word.as_bytes() {
            [digit @ b'0'..=b'4'] => Ok(digit - b'0'),
            _ if is_number(word) && !word.starts_with(['0', '+']) => {
                Err(Remark::new(word, format!("the size {} is outside 1 to 4", quoted()))
                    .remedy("the tables, like the judges, stop at 4×4"))
            }
            _ if self.is_cells(word) => Err(Remark::new(word, "a row stands where a size should")
                .remedy("each board is a size from 1 to 4, then exactly that many rows")),
            _ => Err(Remark::new(word, format!("{} is not a size", quoted()))
                .remedy("write one digit from 1 to 4, or 0 to end the input")),
        }
    }

    fn is_cells(&self, word: &str) -> bool {
        word.chars().all(|c| symbol(&self.about.syntax, c).is_some())
    }

    fn begin(&mut self, size: u8) {
        self.phase = Phase::Boards;
        self.partial = Some((Case { size, marked: Cells::EMPTY }, 0));
    }

    /// Takes a stretch of cells. `more_rows` says that another follows it directly.
    fn rows<'a>(
        &mut self,
        stretch: &'a str,
        cases: &mut Vec<Case>,
        more_rows: bool,
        may_run_on: bool,
    ) -> Result<(), Remark<'a>> {
        let About { syntax, noun, .. } = self.about;
        let (mut case, mut done) = self.partial.unwrap_or((Case::at(0), 0));
        let first = words(stretch).next().unwrap_or(stretch);
        if syntax.sized && is_number(first) && (first.len() == 1 || first.len() != case.size.into())
        {
            let cause = format!("a size stands where row {} of {} should", done + 1, case.size);
            return Err(
                Remark::new(first, cause).remedy("add the missing row, or correct the size")
            );
        }

        let position = Position { syntax, size: case.size.into(), rows_done: done.into() };
        let reading = position.read(stretch);
        // Rows that spill over a board's end mean that one is missing or extra. No answer is safe.
        let (found, left) = (reading.rows.len(), usize::from(case.size - done));
        if !may_run_on && (found > left || (found == left && more_rows)) {
            let cause =
                format!("this line takes the {noun} past its {}", text::count(case.size, "row"));
            return Err(Remark::new(stretch, cause));
        }

        for row in reading.rows {
            case.marked = case.marked | Cells::from_bits(row << (4 * done));
            done += 1;
            self.saw_a_board();
            self.partial = (done < case.size).then_some((case, done));
            if done == case.size {
                cases.push(case);
                (case, done) = (Case::at(0), 0);
            }
        }
        reading.error.map_or(Ok(()), Err)
    }
}

fn is_separator(c: char) -> bool {
    c == '/' || is_blank(c)
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|token| !token.is_empty())
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
