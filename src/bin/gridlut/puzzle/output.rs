//! The judges' two forms of output, written as fast as the input is scanned.

use gridlut::Cells;

/// The longest answer, `16` and sixteen cells, and a little to spare.
pub const ROOM_PER_ANSWER: usize = 72;

/// A line with one digit for each index.
#[inline]
pub fn counts(indices: &[u16], room: &mut [u8], count: impl Fn(u16) -> u8) -> usize {
    for (&index, line) in indices.iter().zip(room.chunks_exact_mut(2)) {
        line.copy_from_slice(&[b'0' + count(index), b'\n']);
    }
    2 * indices.len()
}

/// For each index, a line with the number of cells and then a `row column` line for each.
///
/// Pieces are copied at their full width, which takes no branch, and the next overwrites the excess.
#[inline]
pub fn cell_lists(indices: &[u16], room: &mut [u8], cells: impl Fn(u16) -> Cells) -> usize {
    let mut len = 0;
    for &index in indices {
        let [top, bottom] = cells(index).bits().to_le_bytes().map(usize::from);
        let (in_top, in_bottom) = (usize::from(ONES[top] & 15), usize::from(ONES[bottom] & 15));
        let header = 2 + usize::from(in_top + in_bottom > 9);
        let out = &mut room[len..len + ROOM_PER_ANSWER];
        out[..4].copy_from_slice(&HEADERS[in_top + in_bottom]);
        out[header..][..32].copy_from_slice(&HALVES.0[0][top]);
        out[header + 4 * in_top..][..32].copy_from_slice(&HALVES.0[1][bottom]);
        len += header + 4 * (in_top + in_bottom);
    }
    len
}

/// `count_ones` as a table, since baseline x86-64 has no instruction for it.
static ONES: [u8; 256] = {
    let mut ones = [0; 256];
    let mut half = 0;
    while half < 256 {
        ones[half] = half.count_ones() as u8;
        half += 1;
    }
    ones
};

/// The line that holds each number of cells.
static HEADERS: [[u8; 4]; 32] = {
    let mut lines = [[0; 4]; 32];
    let mut n = 0;
    while n <= 16 {
        lines[n as usize] =
            if n < 10 { [b'0' + n, b'\n', 0, 0] } else { [b'1', b'0' + n - 10, b'\n', 0] };
        n += 1;
    }
    lines
};

#[repr(align(32))]
struct Halves([[[u8; 32]; 256]; 2]);

/// The lines for each set of cells in the top two rows, and in the bottom two.
static HALVES: Halves = {
    let mut halves = [[[0; 32]; 256]; 2];
    let mut step = 0;
    while step < 16 * 256 {
        let (cell, half) = (step / 256, step % 256);
        let bit = 1 << (cell % 8);
        if half & bit != 0 {
            let (text, at) = (&mut halves[cell / 8][half], 4 * ONES[half & (bit - 1)] as usize);
            (text[at], text[at + 1]) = (b'1' + cell as u8 / 4, b' ');
            (text[at + 2], text[at + 3]) = (b'1' + cell as u8 % 4, b'\n');
        }
        step += 1;
    }
    Halves(halves)
};
