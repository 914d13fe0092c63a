//! The judges' two forms of output, written as fast as the input is scanned.

use gridlut::Cells;

/// The room for one answer, in bytes. The longest has 67, and with this much the compiler can see
/// that every copy fits.
pub const ROOM_PER_ANSWER: usize = 96;

/// Writes a line with one digit for each index, and returns the length written.
///
/// The counts of an even index and the next share a byte of the table. Asking for both compiles
/// to one bare load, and the choice between them is then made for many lines at once.
#[inline]
pub fn counts(indices: &[u16], room: &mut [u8], count: impl Fn(u16) -> u8) -> usize {
    let (mut pairs, mut len) = ([0; 256], 0);
    for indices in indices.chunks(pairs.len()) {
        for (pair, &index) in pairs.iter_mut().zip(indices) {
            *pair = count(index & !1) | (count(index | 1) << 4);
        }
        let lines = room[len..][..2 * indices.len()].chunks_exact_mut(2);
        for ((line, &pair), &index) in lines.zip(&pairs).zip(indices) {
            let digit = u16::from(if index % 2 == 0 { pair & 0xF } else { pair >> 4 });
            line.copy_from_slice(&(u16::from_le_bytes(*b"0\n") + digit).to_le_bytes());
        }
        len += 2 * indices.len();
    }
    len
}

/// Writes, for each index, a line with the number of cells and then a `row column` line for each
/// cell.
///
/// Pieces are copied at their full width, which takes no branch, and the next overwrites the excess.
#[inline]
pub fn cell_lists(indices: &[u16], room: &mut [u8], cells: impl Fn(u16) -> Cells) -> usize {
    let mut len = 0;
    for indices in indices.chunks(64) {
        // The look-ups go first, so that their cache misses overlap.
        let mut answers = [[0; 2]; 64];
        for (answer, &index) in answers.iter_mut().zip(indices) {
            *answer = cells(index).bits().to_le_bytes();
        }
        for halves in &answers[..indices.len()] {
            let [top, bottom] = halves.map(usize::from);
            let [top_len, bottom_len] = [top, bottom].map(|half| usize::from(LENS[half] & 0x3C));
            let header = HEADERS[(top_len + bottom_len) / 4];
            let header_len = usize::from(header[3] & 3);
            let out = &mut room[len..len + ROOM_PER_ANSWER];
            out[..4].copy_from_slice(&header);
            out[header_len..][..32].copy_from_slice(&HALVES.0[0][top]);
            out[header_len + top_len..][..32].copy_from_slice(&HALVES.0[1][bottom]);
            len += header_len + top_len + bottom_len;
        }
    }
    len
}

/// The length of the lines for each set of cells in half a grid. It is a table because baseline
/// x86-64 has no instruction that counts bits.
static LENS: [u8; 256] = {
    let mut lens = [0; 256];
    let mut half = 0;
    while half < 256 {
        lens[half] = 4 * half.count_ones() as u8;
        half += 1;
    }
    lens
};

/// The line that holds each number of cells, and in the last byte its length.
static HEADERS: [[u8; 4]; 32] = {
    let mut lines = [[0; 4]; 32];
    let mut n = 0;
    while n <= 16 {
        lines[n as usize] =
            if n < 10 { [b'0' + n, b'\n', 0, 2] } else { [b'1', b'0' + n - 10, b'\n', 3] };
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
            let (text, at) = (&mut halves[cell / 8][half], LENS[half & (bit - 1)] as usize);
            (text[at], text[at + 1]) = (b'1' + cell as u8 / 4, b' ');
            (text[at + 2], text[at + 3]) = (b'1' + cell as u8 % 4, b'\n');
        }
        step += 1;
    }
    Halves(halves)
};
