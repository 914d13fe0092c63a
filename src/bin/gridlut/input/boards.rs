//! Puts sizes and rows together into cases.

use super::rows::{Position, is_cells, is_number, is_run, tokens, words};
use crate::diagnostic::{Diagnostic, offset};
use crate::{puzzle::About, puzzle::Case, text};
use gridlut::Cells;

pub struct Boards {
    about: &'static About,
    /// The kind of each byte: 0 for a plain cell, 1 for a marked cell, and 16 for anything else.
    marks: [u8; 256],
    /// The board being read, and how many of its rows have come.
    pub partial: Option<(Case, u8)>,
    pub completed: Vec<Case>,
    pub has_one: bool,
}

impl Boards {
    pub fn new(about: &'static About) -> Self {
        let cells = [about.syntax.plain, about.syntax.marked];
        let mark = |byte| cells.iter().position(|it| it.eq_ignore_ascii_case(&(byte as u8)));
        let marks = std::array::from_fn(|byte| mark(byte).unwrap_or(16) as u8);
        Self { about, marks, partial: None, completed: Vec::new(), has_one: false }
    }

    /// Prepares for `text`, which holds only a board. If the text does not start with a size, the
    /// size is taken from its rows.
    pub fn infer_size(&mut self, text: &str) -> Result<(), String> {
        let rows = text.split(['/', '\n', '\r']).filter(|row| words(row).count() > 0).count();
        let size = match (tokens(text).next().filter(|_| self.about.syntax.sized), rows) {
            (None, _) => return Ok(()),
            (Some("0"), _) => return Err("0 ends an input, and is no board".into()),
            (Some(first), _) if first.contains(char::is_numeric) => return Ok(()),
            (_, 1) if tokens(text).all(|word| word.len() == 1) => tokens(text).count().isqrt(),
            (_, 1) => tokens(text).count(),
            _ => rows,
        };
        self.begin(size as u8);
        let too_many = format!("the {} has {size} rows, and 4 is the most", self.about.noun);
        if size > 4 { Err(too_many) } else { Ok(()) }
    }

    /// The case at the front of `bytes`, with its length in bytes and in lines, if it differs from
    /// the judge's format only in blanks or lower case. Nearly all records are like this, and they
    /// need no decoding.
    pub fn plain_record(&self, bytes: &[u8]) -> Option<(Case, usize, usize)> {
        let byte = bytes.first_chunk::<256>().map(|window| |at: u8| window[usize::from(at)])?;
        let skip_blanks = |at: u8| (at..240).find(|&at| !matches!(byte(at), b' ' | b'\t'));
        let mut lines = 0;
        // Each word has blanks or one line end after it.
        let mut next_word = |end: u8| {
            let at = skip_blanks(end)?;
            let at = at + u8::from(byte(at) == b'\r' && byte(at + 1) == b'\n');
            lines += usize::from(byte(at) == b'\n');
            Some(at + u8::from(byte(at) == b'\n')).filter(|&next| next > end)
        };
        let (mut at, mut size, mut bits) = (skip_blanks(0)?, 4, 0);
        if self.about.syntax.sized {
            size = Some(byte(at) ^ b'0').filter(|size| (1..=4).contains(size))?;
            at = next_word(at + 1)?;
        }
        for row in 0..size {
            at = skip_blanks(at)?;
            let marks = (0..4).fold(0, |all, n| all | (self.marks[usize::from(byte(at + n))] << n));
            let mask = Some(marks & (0x11 * ((1 << size) - 1))).filter(|&mask| mask < 16)?;
            bits |= u16::from(mask) << (4 * row);
            at = next_word(at + size)?;
        }
        let case = Case { size, marked: Cells::from_bits(bits) };
        (byte(at - 1) == b'\n').then_some((case, at.into(), lines))
    }

    /// Reads a line of sizes and rows. If the line holds the final 0, returns the text after it.
    pub fn read<'a>(&mut self, line: &'a str) -> Result<Option<&'a str>, Diagnostic<'a>> {
        let (syntax, continued) = (&self.about.syntax, self.partial.is_some());
        let mut rest = line;
        while let Some(first) = tokens(rest).next() {
            rest = &rest[offset(rest, first)..];
            if syntax.sized && self.partial.is_none() && first == "0" {
                return Ok(Some(&rest[1..]));
            } else if syntax.sized && self.partial.is_none() {
                rest = &rest[self.size(first)?..];
                continue;
            }
            // A stretch runs to the next slash, the next size or the end of the line.
            let starts_anew = |word: &&str| syntax.sized && is_number(word);
            let part = rest.split('/').next().unwrap_or(rest);
            let size_next = words(part).skip(1).find(starts_anew).map(|it| offset(part, it));
            let stretch = part[..size_next.unwrap_or(part.len())].trim_end();
            rest = &rest[stretch.len()..];

            let (Case { size, .. }, done) = self.partial.unwrap_or((Case::at(0), 0));
            if starts_anew(&first) && (first.len() == 1 || first.len() != size.into()) {
                let cause = format!("a size stands where row {} of {size} should", done + 1);
                return Err(Diagnostic::new(first, cause).remedy("add the row, or remove a count"));
            }
            let position = Position { syntax, size: size.into(), rows_done: done.into() };
            let (rows, fault) = position.read(stretch);
            // Rows that spill over a board's end mean that one is missing or extra. Only a line that
            // starts with a grid's first row may go on to another grid.
            let has_more = tokens(rest).next().is_some_and(|next| is_cells(syntax, next));
            if (syntax.sized || continued) && rows.len() + has_more as usize > (size - done).into()
            {
                let cause = format!("this takes the grid past its {}", text::count(size, "row"));
                return Err(Diagnostic::new(stretch, cause));
            }
            rows.into_iter().for_each(|row| self.add(row));
            fault.map_or(Ok(()), Err)?;
        }
        Ok(None)
    }

    /// Reads the size that starts `word`, and any board that is joined to it, and returns the
    /// number of bytes read.
    fn size<'a>(&mut self, word: &'a str) -> Result<usize, Diagnostic<'a>> {
        let (syntax, size) = (&self.about.syntax, word.as_bytes()[0].wrapping_sub(b'0'));
        let cells = word.split(char::is_numeric).nth(1).unwrap_or("");
        if (1..=4).contains(&size) && (word.len() == 1 || is_run(syntax, cells, size)) {
            self.begin(size);
            let position = Position { syntax, size: size.into(), rows_done: 0 };
            let rows = if cells.is_empty() { Vec::new() } else { position.run_together(cells)? };
            rows.into_iter().for_each(|row| self.add(row));
            return Ok(1 + cells.len());
        }
        let is_a_number = is_number(word) && !word.starts_with(['0', '+']);
        let (it, help) =
            (text::quote(word), "a board is a size from 1 to 4, and then that number of rows");
        let limit = "the tables, like the judges, stop at 4×4";
        let (cause, help) = match is_cells(syntax, word) {
            _ if is_a_number => (format!("the size {it} is outside 1 to 4"), limit),
            true => ("a row stands where a size should".into(), help),
            false => (format!("{it} is not a size, nor one with all its cells"), help),
        };
        Err(Diagnostic::new(word, cause).remedy(help))
    }

    fn begin(&mut self, size: u8) {
        self.partial = Some((Case { size, marked: Cells::EMPTY }, 0));
    }

    fn add(&mut self, row: u16) {
        let (mut case, done) = self.partial.unwrap_or((Case::at(0), 0));
        case.marked = case.marked | Cells::from_bits(row << (4 * done));
        self.partial = (done + 1 < case.size).then_some((case, done + 1));
        if self.partial.is_none() {
            self.completed.push(case);
            self.has_one = true;
        }
    }
}
