//! A case and its answer as a line of JSON, written straight into a buffer.

use crate::puzzle::{Case, Syntax};
use gridlut::Cells;

/// The longest line has 151 bytes.
const ROOM: usize = 160;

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

/// Gives the length of the line. No puzzle's cells need an escape.
pub fn write(syntax: &Syntax, case: Case, answer: Cells, room: &mut [u8]) -> usize {
    let mut line = Cursor { room: &mut room[..ROOM], len: 0 };
    line.put_all(br#"{"board":""#);
    for row in 0..case.size {
        line.put(
            &[0, 1, 2, 3].map(|column| syntax.symbol(case, row, column) as u8),
            case.size.into(),
        );
        line.put_all(b"/");
    }
    line.end_list(false);

    line.put_all(br#"","answer":"#);
    line.put(b"1", usize::from(answer.len() >= 10));
    line.put_all(&[b'0' + answer.len() % 10]);
    line.put_all(br#","cells":["#);
    for (row, column) in answer.iter() {
        line.put_all(&[b'[', b'1' + row, b',', b'1' + column, b']', b',']);
    }
    line.end_list(answer.is_empty());
    line.put_all(b"]}\n");
    line.len
}
