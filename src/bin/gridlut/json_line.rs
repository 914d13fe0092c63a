//! A case and its answer as a line of JSON, written straight into a buffer.

use crate::puzzle::{Case, Syntax};
use gridlut::Cells;

/// The room for one line of JSON, in bytes. The longest line has 151.
const ROOM: usize = 160;

/// The JSON text of each set of cells in each row, with `[row,column],` for each cell, and the
/// length of that text.
static LISTS: [[([u8; 24], u8); 16]; 4] = {
    let mut lists = [[([0; 24], 0); 16]; 4];
    let mut step = 0;
    while step < 4 * 16 * 4 {
        let (row, cells, column) = (step / 64, step / 4 % 16, step % 4);
        let (list, len) = &mut lists[row][cells];
        let item = [b'[', b'1' + row as u8, b',', b'1' + column as u8, b']', b','];
        let mut at = 0;
        while (cells >> column) & 1 == 1 && at < item.len() {
            list[*len as usize] = item[at];
            (*len, at) = (*len + 1, at + 1);
        }
        step += 1;
    }
    lists
};

struct Cursor<'a> {
    room: &'a mut [u8],
    len: usize,
}

impl Cursor<'_> {
    /// Copies all of `bytes`, which takes no loop, and keeps the first `len` of them.
    fn put<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        self.room[self.len..][..N].copy_from_slice(bytes);
        self.len += len;
    }

    fn put_all<const N: usize>(&mut self, bytes: &[u8; N]) {
        self.put(bytes, N);
    }

    /// Takes back the `/` or `,` after the last of a list.
    fn end_list(&mut self, is_empty: bool) {
        self.len -= usize::from(!is_empty);
    }
}

/// Writes the JSON line for `case` into `room`, and returns its length. No puzzle's cells need an
/// escape.
pub fn write(syntax: &Syntax, case: Case, answer: Cells, room: &mut [u8]) -> usize {
    let mut line = Cursor { room: &mut room[..ROOM], len: 0 };
    line.put_all(br#"{"board":""#);
    let plain = u32::from_le_bytes([syntax.plain; 4]);
    for row in 0..case.size {
        // The product puts each of the row's four bits at the bottom of a byte of its own.
        let marks =
            (u32::from((case.marked.bits() >> (4 * row)) & 0xF) * 0x0020_4081) & 0x0101_0101;
        let cells = plain ^ (marks * u32::from(syntax.plain ^ syntax.marked));
        line.put(&cells.to_le_bytes(), case.size.into());
        line.put_all(b"/");
    }
    line.end_list(false);

    line.put_all(br#"","answer":"#);
    line.put(b"1", usize::from(answer.len() >= 10));
    line.put_all(&[b'0' + answer.len() % 10]);
    line.put_all(br#","cells":["#);
    for (row, lists) in LISTS.iter().enumerate() {
        let (list, len) = &lists[usize::from((answer.bits() >> (4 * row)) & 0xF)];
        line.put(list, usize::from(*len));
    }
    line.end_list(answer.is_empty());
    line.put_all(b"]}\n");
    line.len
}
