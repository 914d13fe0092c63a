//! What a clean record looks like, for each size and line end.

use crate::puzzle::{Case, Syntax};
use gridlut::Cells;
use std::array;

/// The number of bytes that are compared at once. The longest record, a 4×4 board with CRLF, has
/// 27.
pub const WINDOW: usize = 32;
pub type Window = [u8; WINDOW];

/// The pattern of one size of record. A window matches if each byte of the record equals the same
/// byte of `plain` or of `marked`.
#[repr(C, align(256))]
pub struct Template {
    /// The record with no cell marked, then zeros.
    pub plain: Window,
    /// The record with every cell marked, then zeros.
    pub marked: Window,
    /// A mask with 0xFF for each byte of the window that lies past the record.
    pub beyond: Window,
    /// A shuffle for each half of the window: the place of each of the sixteen cells in that
    /// half, or a byte with its top bit set if it is not there. A missing cell takes the
    /// record's size digit, which equals `marked` and so counts as marked.
    pub gather: Window,
    /// The cells of a 4×4 grid that a grid of this size lacks.
    pub missing: u16,
    pub len: usize,
    pub lines: usize,
    /// The offset of each row.
    pub rows: [u8; 4],
    /// The bits in which a marked cell differs from a plain one.
    pub difference: u8,
}

impl Template {
    fn new(syntax: &Syntax, size: u8, line_end: &[u8]) -> Self {
        let record = |marked| {
            let mut bytes = Vec::new();
            syntax.write_record(Case { size, marked }, line_end, &mut bytes);
            bytes
        };
        let (plain, marked) = (record(Cells::EMPTY), record(!Cells::EMPTY));
        let missing = Case { size, marked: Cells::EMPTY }.index();
        let (mut gather, mut rows) = ([0x80; WINDOW], [0; 4]);
        let offsets = (0..plain.len()).filter(|&at| plain[at] != marked[at]);
        for (at, (row, column)) in offsets.zip(Cells::from_bits(!missing).iter()) {
            gather[at / 16 * 16 + usize::from(4 * row + column)] = at as u8 % 16;
            rows[usize::from(row)] = at as u8 - column;
        }
        for (row, column) in Cells::from_bits(missing).iter() {
            gather[usize::from(4 * row + column)] = 0;
        }
        let window = |record: &[u8]| array::from_fn(|at| record.get(at).copied().unwrap_or(0));
        Self {
            plain: window(&plain),
            marked: window(&marked),
            beyond: array::from_fn(|at| if at < plain.len() { 0 } else { 0xFF }),
            gather,
            missing,
            len: plain.len(),
            lines: usize::from(size) + usize::from(syntax.sized),
            rows,
            difference: syntax.plain ^ syntax.marked,
        }
    }
}

/// The templates for one line end. The low two bits of a record's first byte choose among them.
pub struct BySize {
    templates: [Template; 4],
    /// The lengths of the templates, a byte each. The next record's position depends on the length,
    /// and a shift is quicker than a load.
    lens: u32,
}

impl BySize {
    fn new(syntax: &Syntax, line_end: &[u8]) -> Self {
        let sizes = if syntax.sized { [4, 1, 2, 3] } else { [4; 4] };
        let templates = sizes.map(|size| Template::new(syntax, size, line_end));
        let lens = u32::from_le_bytes(templates.each_ref().map(|template| template.len as u8));
        Self { templates, lens }
    }

    #[inline(always)]
    pub fn starting_with(&self, byte: u8) -> &Template {
        &self.templates[usize::from(byte % 4)]
    }

    /// The template for a record that starts with `byte`, and its length, masked so that the
    /// compiler sees that it is below [`WINDOW`].
    #[inline(always)]
    pub fn with_len(&self, byte: u8) -> (&Template, usize) {
        (self.starting_with(byte), self.lens.wrapping_shr(8 * u32::from(byte)) as usize % WINDOW)
    }
}

/// Every template of one puzzle.
pub struct Templates {
    lf: BySize,
    crlf: BySize,
    first_line_len: usize,
}

impl Templates {
    pub fn new(syntax: &Syntax) -> Self {
        Self {
            lf: BySize::new(syntax, b"\n"),
            crlf: BySize::new(syntax, b"\r\n"),
            first_line_len: if syntax.sized { 1 } else { 4 },
        }
    }

    /// The templates that suit the first record of `input`.
    #[inline(always)]
    pub fn for_line_end_in(&self, input: &[u8]) -> &BySize {
        if input.get(self.first_line_len) == Some(&b'\r') { &self.crlf } else { &self.lf }
    }
}
