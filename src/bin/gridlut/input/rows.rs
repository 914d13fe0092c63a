//! Reads a stretch of cells as whole rows, in the one way that fits, or says why there is none.

use crate::diagnostic::{Diagnostic, offset};
use crate::{puzzle::Syntax, text};

/// Whether `c` is white space, or one of the invisible characters that come with pasted text.
pub fn is_blank(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_blank).filter(|word| !word.is_empty())
}

pub fn is_separator(c: char) -> bool {
    c == '/' || is_blank(c)
}

pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|token| !token.is_empty())
}

pub fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_cells(syntax: &Syntax, word: &str) -> bool {
    word.chars().all(|c| symbol(syntax, c).is_some())
}

/// Whether `word` is long enough to be all the rows of a grid, run together. A ligature counts as
/// three cells at most, or a row with a dash and one cell too many would pass for a grid.
pub fn is_run(syntax: &Syntax, word: &str, size: u8) -> bool {
    let reach = |c| symbol(syntax, c).map(|it| if it == Symbol::Ligature { 3 } else { 1 });
    word.chars().map(reach).sum::<Option<u32>>() >= Some(u32::from(size).pow(2))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Marked,
    Plain,
    /// A run of plain cells, of a length that the rest of the row must settle.
    Ligature,
}

pub fn symbol(syntax: &Syntax, c: char) -> Option<Symbol> {
    match c {
        _ if c == char::from(syntax.plain) => Some(Symbol::Plain),
        _ if c == char::from(syntax.marked) => Some(Symbol::Marked),
        _ if syntax.plain_aliases.contains(c) => Some(Symbol::Plain),
        _ if syntax.marked_aliases.contains(c) => Some(Symbol::Marked),
        _ => syntax.ligatures.contains(c).then_some(Symbol::Ligature),
    }
}

/// The rows found in a stretch, a mask each, and what stopped the reading if anything did.
pub type Reading<'a> = (Vec<u16>, Option<Diagnostic<'a>>);

/// The place in a grid at which a stretch of words begins.
pub struct Position<'a> {
    pub syntax: &'a Syntax,
    pub size: usize,
    pub rows_done: usize,
}

impl Position<'_> {
    /// Reads `stretch`: words with only blanks between them.
    ///
    /// A blank may lie between two rows or between two cells. Each way to take the blanks is
    /// tried, and none lets a word be shared by two rows.
    pub fn read<'a>(&self, stretch: &'a str) -> Reading<'a> {
        let (by_word, fault) = self.a_row_per_word(stretch);
        let count = words(stretch).count();
        let symbols = words(stretch).flat_map(str::chars).count();
        let other = match symbols == count && count >= 2 * self.size {
            _ if count == 1 => return (by_word, fault),
            true => self.a_cell_per_word(stretch),
            false => self.fill(stretch, self.size).map(|row| vec![row]),
        };
        let fits = self.rows_done + by_word.len() <= self.size || self.may_run_after(0);
        match other {
            Ok(rows) if fault.is_some() || !fits || rows == by_word => (rows, None),
            Ok(rows) => {
                let ways = format!("as {} or as {}", text::count(rows.len(), "row"), by_word.len());
                (Vec::new(), Some(self.ambiguous(stretch, &ways)))
            }
            // Neither reading works, so report the one that the writer more likely meant.
            Err(other) if fault.is_some() && (symbols == count || symbols <= self.size + 1) => {
                (Vec::new(), Some(other))
            }
            Err(_) => (by_word, fault),
        }
    }

    fn may_run_after(&self, rows: usize) -> bool {
        !self.syntax.sized && (self.rows_done + rows) % 4 == 0
    }

    /// Reads all the rows of a grid that are written with nothing between them.
    pub fn run_together<'a>(&self, cells: &'a str) -> Result<Vec<u16>, Diagnostic<'a>> {
        let grid = self.fill(cells, self.size * self.size)?;
        Ok((0..self.size).map(|row| (grid >> (row * self.size)) & ((1 << self.size) - 1)).collect())
    }

    /// Reads rows written as `.X.. ....`, where a word may also be a whole grid that has no size.
    fn a_row_per_word<'a>(&self, stretch: &'a str) -> Reading<'a> {
        let mut rows = Vec::new();
        let read = words(stretch).try_for_each(|word| {
            match self.may_run_after(rows.len()) && is_run(self.syntax, word, 4) {
                true => self.run_together(word).map(|grid| rows.extend(grid)),
                false => self.fill(word, self.size).map(|row| rows.push(row)),
            }
        });
        (rows, read.err())
    }

    /// Reads rows written as `. X . .  . . . .`, where no gap inside a row may be wider than a gap
    /// between rows.
    fn a_cell_per_word<'a>(&self, stretch: &'a str) -> Result<Vec<u16>, Diagnostic<'a>> {
        let cells: Vec<&str> = words(stretch).collect();
        let span = |a, z: &str| &stretch[offset(stretch, a)..offset(stretch, z) + z.len()];
        let gap = |pair: &[&'a str]| Some(span(pair[0], pair[1]).chars().count());
        let between_rows = cells[self.size - 1..].windows(2).step_by(self.size).flat_map(gap).min();
        let read = |row: &[&'a str]| {
            let len = 1 + row.windows(2).take_while(|pair| gap(pair) <= between_rows).count();
            let piece = span(row[0], row[len - 1]);
            let too_short = || wrong_length(piece, len, "", self.size);
            if len < self.size { Err(too_short()) } else { self.fill(piece, self.size) }
        };
        cells.chunks(self.size).map(read).collect()
    }

    /// The mask of `piece`, which must come to exactly `width` cells.
    fn fill<'a>(&self, piece: &'a str, width: usize) -> Result<u16, Diagnostic<'a>> {
        let &Syntax { marked, plain, shortest_run, .. } = self.syntax;
        let (mut cells, mut ligatures) = (Vec::with_capacity(width), Vec::new());
        for (at, c) in piece.char_indices().filter(|&(_, c)| !is_blank(c)) {
            let symbol = symbol(self.syntax, c).ok_or_else(|| self.unknown(&piece[at..], c))?;
            ligatures.extend((symbol == Symbol::Ligature).then_some(cells.len()));
            let len = if symbol == Symbol::Ligature { shortest_run } else { 1 };
            cells.resize(cells.len() + len, if symbol == Symbol::Marked { marked } else { plain });
        }
        if !ligatures.is_empty() && cells.len() <= width {
            let spare = vec![plain; width - cells.len()];
            let widened = |at: usize| [&cells[..at], &spare, &cells[at..]].concat();
            let (early, late) = (widened(ligatures[0]), widened(ligatures[ligatures.len() - 1]));
            if early != late {
                let ways = format!("'{}' or '{}'", early.escape_ascii(), late.escape_ascii());
                return Err(self.ambiguous(piece, &ways));
            }
            cells = early;
        } else if cells.len() != width {
            let hedge = if ligatures.is_empty() { "" } else { "at least " };
            return Err(wrong_length(piece, cells.len(), hedge, width));
        }
        Ok(cells.iter().rfold(0, |mask, &cell| (mask << 1) | u16::from(cell == marked)))
    }

    fn ambiguous<'a>(&self, at: &'a str, ways: &str) -> Diagnostic<'a> {
        let plain = char::from(self.syntax.plain);
        let remedy = format!("an editor has joined some '{plain}'; type each one");
        Diagnostic::new(at, format!("this can be read in two ways: {ways}")).remedy(remedy)
    }

    /// The diagnostic for the unknown character `c` at the start of `rest`. The character may look
    /// just like a cell.
    fn unknown<'a>(&self, rest: &'a str, c: char) -> Diagnostic<'a> {
        let [marked, plain] = [self.syntax.marked, self.syntax.plain].map(char::from);
        let cell = &rest[..c.len_utf8()];
        let code = if c.is_ascii() { String::new() } else { format!(" (U+{:04X})", c as u32) };
        let name = text::quote(cell) + &code;
        Diagnostic::new(cell, format!("{name} is not a cell: expected '{plain}' or '{marked}'"))
    }
}

fn wrong_length<'a>(piece: &'a str, found: usize, hedge: &str, width: usize) -> Diagnostic<'a> {
    let subject = if width > 4 { "the rows run together have" } else { "the row has" };
    Diagnostic::new(piece, format!("{subject} {hedge}{}, not {width}", text::count(found, "cell")))
}
