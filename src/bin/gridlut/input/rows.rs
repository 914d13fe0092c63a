//! Reads a stretch of cells as whole rows, in the one way that fits, or says why there is none.

use crate::remark::{Remark, offset};
use crate::{puzzle::Syntax, text};

/// White space, and the invisible characters that come with pasted text.
pub fn is_blank(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_blank).filter(|word| !word.is_empty())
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

/// The most cells that a ligature stands for where rows are run together. With no limit, a row
/// with a dash and one cell too many would pass for a whole grid.
const LONGEST_LIGATURE: usize = 3;

/// The rows found in a stretch, a mask each, and what stopped the reading if anything did.
pub struct Reading<'a> {
    pub rows: Vec<u16>,
    pub error: Option<Remark<'a>>,
}

/// Where in a grid a stretch begins.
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
        let by_word = self.a_row_per_word(stretch);
        let count = words(stretch).count();
        if count == 1 {
            return by_word;
        }
        let symbols = stretch.chars().filter(|&c| !is_blank(c)).count();
        let other = match symbols == count && count >= 2 * self.size {
            true => self.a_cell_per_word(stretch),
            false => self.fill(stretch, self.size).map(|row| vec![row]),
        };
        let fits = self.rows_done + by_word.rows.len() <= self.size || self.may_start_a_run(0);
        match other {
            Ok(rows) if by_word.error.is_some() || !fits || rows == by_word.rows => {
                Reading { rows, error: None }
            }
            Ok(rows) => {
                let (few, many) = (text::count(rows.len(), "row"), by_word.rows.len());
                let cause = format!("this can be read in two ways: as {few} or as {many}");
                Reading { rows: Vec::new(), error: Some(self.ambiguous(stretch, cause)) }
            }
            // Neither works. Report the reading that the writer more likely meant.
            Err(error)
                if by_word.error.is_some() && (symbols == count || symbols <= self.size + 1) =>
            {
                Reading { rows: Vec::new(), error: Some(error) }
            }
            Err(_) => by_word,
        }
    }

    /// Whether whole grids may follow one another from here, `rows` into the stretch.
    fn may_start_a_run(&self, rows: usize) -> bool {
        !self.syntax.sized && (self.rows_done + rows) % 4 == 0
    }

    /// `.X.. ....`, where a word may also be all sixteen cells of a grid that has no size.
    fn a_row_per_word<'a>(&self, stretch: &'a str) -> Reading<'a> {
        let mut rows = Vec::new();
        let error = words(stretch).try_for_each(|word| {
            let reach = || word.chars().map(|c| self.cells_in(c, LONGEST_LIGATURE)).sum::<usize>();
            if word.len() > 4 && self.may_start_a_run(rows.len()) && reach() >= 16 {
                let grid = self.fill(word, 16)?;
                rows.extend([0, 4, 8, 12].map(|shift| (grid >> shift) & 0xF));
            } else {
                rows.push(self.fill(word, self.size)?);
            }
            Ok(())
        });
        Reading { rows, error: error.err() }
    }

    /// `. X . .  . . . .`, where no gap inside a row may be wider than a gap between rows.
    fn a_cell_per_word<'a>(&self, stretch: &'a str) -> Result<Vec<u16>, Remark<'a>> {
        let cells: Vec<&str> = words(stretch).collect();
        let start = |n: usize| offset(stretch, cells[n]);
        let end = |n: usize| start(n) + cells[n].len();
        let gap_before = |n: usize| stretch[end(n - 1)..start(n)].chars().count();
        let between_rows = (self.size..cells.len()).step_by(self.size).map(gap_before).min();
        let row = |first: usize| {
            let most = (first + self.size).min(cells.len());
            let next = (first + 1..most).find(|&n| Some(gap_before(n)) > between_rows);
            let last = next.unwrap_or(most) - 1;
            let row = &stretch[start(first)..end(last)];
            let mask = self.fill(row, self.size)?;
            match last + 1 - first {
                found if found < self.size => Err(wrong_length(row, found, "", self.size)),
                _ => Ok(mask),
            }
        };
        (0..cells.len()).step_by(self.size).map(row).collect()
    }

    /// The mask of `piece`, which must come to exactly `width` cells.
    fn fill<'a>(&self, piece: &'a str, width: usize) -> Result<u16, Remark<'a>> {
        let syntax = self.syntax;
        // `early` gives all spare cells to the first ligature, and `late` gives them to the last.
        let (mut cells, mut mask, mut ligatures) = (0, 0u32, None);
        for (at, c) in piece.char_indices().filter(|&(_, c)| !is_blank(c)) {
            match symbol(syntax, c) {
                Some(Symbol::Marked) => mask |= 1 << cells.min(16),
                Some(Symbol::Plain) => {}
                Some(Symbol::Ligature) => {
                    ligatures = Some((ligatures.map_or(cells, |(first, _)| first), cells));
                }
                None => return Err(self.unknown(&piece[at..at + c.len_utf8()])),
            }
            cells += self.cells_in(c, syntax.shortest_run);
        }
        let (first, last) = match ligatures {
            None if cells == width => return Ok(mask as u16),
            None => return Err(wrong_length(piece, cells, "", width)),
            Some(_) if cells > width => return Err(wrong_length(piece, cells, "at least ", width)),
            Some(ligatures) => ligatures,
        };
        let widen = |at: usize| (mask & ((1 << at) - 1)) | ((mask >> at) << (at + width - cells));
        let (early, late) = (widen(first), widen(last));
        if early == late {
            return Ok(early as u16);
        }
        let spell = |mask: u32| -> String {
            let cell = |n| if (mask >> n) & 1 == 1 { syntax.marked } else { syntax.plain };
            (0..width).map(|n| char::from(cell(n))).collect()
        };
        let cause =
            format!("this can be read in two ways: '{}' or '{}'", spell(early), spell(late));
        Err(self.ambiguous(piece, cause))
    }

    fn cells_in(&self, c: char, per_ligature: usize) -> usize {
        if symbol(self.syntax, c) == Some(Symbol::Ligature) { per_ligature } else { 1 }
    }

    fn ambiguous<'a>(&self, at: &'a str, cause: String) -> Remark<'a> {
        let plain = char::from(self.syntax.plain);
        Remark::new(at, cause).remedy(format!("an editor has joined some '{plain}'; type each one"))
    }

    fn unknown<'a>(&self, cell: &'a str) -> Remark<'a> {
        let [marked, plain] = [self.syntax.marked, self.syntax.plain].map(char::from);
        let mut name = text::quote(cell);
        // It may look just like a cell, so say which character it is.
        name.extend(
            cell.chars().filter(|c| !c.is_ascii()).map(|c| format!(" (U+{:04X})", c as u32)),
        );
        Remark::new(cell, format!("{name} is not a cell: expected '{plain}' or '{marked}'"))
    }
}

fn wrong_length<'a>(piece: &'a str, found: usize, hedge: &str, width: usize) -> Remark<'a> {
    let subject = if width == 16 { "the rows run together have" } else { "the row has" };
    Remark::new(piece, format!("{subject} {hedge}{}, not {width}", text::count(found, "cell")))
}
