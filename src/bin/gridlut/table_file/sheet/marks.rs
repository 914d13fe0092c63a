//! Settles the lines whose `#` or `//` may start a comment or be a cell, by the rest of the sheet.

use super::super::Request;
use super::cell::is_numeric;
use super::rows::{Delimiter, Row, Rows};
use crate::diagnostic::Diagnostic;

/// What a comment line must look like to be taken for a row.
struct Model<'b> {
    /// The number of cells in a row.
    width: usize,
    delimiter: Delimiter,
    request: Request<'b>,
}

pub fn settle<'a>(
    rows: &mut [Row<'a>],
    delimiter: Delimiter,
    request: Request,
) -> Result<(), Diagnostic<'a>> {
    let (model, mut is_at_the_top) = (Model::of(rows, delimiter, request), true);
    for row in rows {
        let first = row.cells[0];
        let is_a_bar =
            row.cells.len() == 1 && !first.is_empty() && first.bytes().all(|it| it == b'#');
        if is_a_bar && request.has_keys() {
            // A spreadsheet's `####` would have a key or a value beside it, so a line of `#` alone
            // is a ruler.
            *row = Row { cells: vec![&first[..0]], comment: Some(first) };
        } else if row.cells == ["#"] && !request.has_names {
            // A `#` alone is an empty comment, or an error in a narrow column.
            row.cells[0] = &first[..0];
        } else if let (Some(model), Some(comment), true) = (&model, row.comment, row.is_empty()) {
            if let Some(cells) = model.as_a_row(comment, is_at_the_top)? {
                *row = cells;
            }
        }
        is_at_the_top &= row.is_empty();
    }
    Ok(())
}

impl<'b> Model<'b> {
    /// The model of the sheet's rows. It is `None` if no comment mark can be a cell: the first
    /// column is not beside the values, or it holds keys.
    fn of(rows: &[Row], delimiter: Delimiter, request: Request<'b>) -> Option<Self> {
        let width = rows.iter().rfind(|row| !row.is_empty())?.cells.len();
        let model = Self { width, delimiter, request };
        let has_a_label =
            |row: &Row| !is_numeric(row.first(), request.radix) && model.has_a_value(row);
        // The first row may be a heading.
        let has_labels = rows.iter().filter(|row| !row.is_empty()).skip(1).any(has_a_label);
        let may_have_labels = has_labels || (delimiter == Delimiter::Tab && !request.has_keys());
        (width > 1 && request.takes_fields() && may_have_labels).then_some(model)
    }

    fn has_a_value(&self, row: &Row) -> bool {
        self.request.has_names || row.filled().any(|cell| is_numeric(cell, self.request.radix))
    }

    /// The line `comment` as a row whose first cell is the comment mark, if it then has as many
    /// cells as the other rows.
    fn as_a_row<'a>(
        &self,
        comment: &'a str,
        is_at_the_top: bool,
    ) -> Result<Option<Row<'a>>, Diagnostic<'a>> {
        let mark = &comment[..comment.find(|c| self.delimiter.is(c)).unwrap_or(0)];
        let is_spaced = self.delimiter == Delimiter::Space;
        if mark != "//" && (mark != "#" || self.delimiter != Delimiter::Tab) {
            return Ok(None);
        }
        let in_doubt = || {
            Diagnostic::new(mark, "this may start a comment, or be a cell")
                .remedy("put the cell in quotes, or remove the comment")
        };
        let mut row = match Rows::new(&comment[mark.len()..], self.delimiter, self.request).next() {
            Some(Ok(row)) => row,
            // A quoted cell may go on in the next line.
            Some(Err(_)) if !is_spaced && !is_at_the_top => return Err(in_doubt()),
            _ => return Ok(None),
        };
        // Any other delimiter leaves an empty cell where the mark was.
        row.cells.splice(..usize::from(!is_spaced), [mark]);
        let needs_a_value = is_at_the_top || is_spaced;
        match row.cells.len() == self.width && (!needs_a_value || self.has_a_value(&row)) {
            true if is_spaced => Err(in_doubt()),
            is_a_row => Ok(is_a_row.then_some(row)),
        }
    }
}
