//! How an answer is read out of one of the puzzles' tables.
//!
//! The generator and the library both compile this file, so the check made at build time runs
//! the very code that users call. Tables are plain bytes, which keeps the host's byte order out.

/// Reads a table with four bits for each entry, where the even index is in the low nibble.
#[cfg(not(target_pointer_width = "16"))]
#[inline]
pub const fn nibbles(table: &[u8], index: u16) -> u8 {
    (byte(table, index as usize / 2) >> (index % 2 * 4)) & 0xF
}

/// Reads a table with sixteen bits for each entry, low byte first.
#[inline]
pub const fn words(table: &[u8], index: u16) -> u16 {
    let at = 2 * index as usize;
    u16::from_le_bytes([byte(table, at), byte(table, at + 1)])
}

/// Reads a table with sixteen words for each of the four rows. The answer is the XOR of one word
/// from each row.
#[inline]
pub const fn rows(table: &[u8], index: u16) -> u16 {
    words(table, index & 0xF)
        ^ words(table, 16 + ((index >> 4) & 0xF))
        ^ words(table, 32 + ((index >> 8) & 0xF))
        ^ words(table, 48 + (index >> 12))
}

/// Reads a table with a byte for each of the 256 half boards, `class << 2 | (base - 1)`, and then a
/// two-bit loss for each unordered pair of classes. The answer is both bases less the loss.
#[inline]
pub const fn halves(table: &[u8], index: u16) -> u8 {
    let [top, bottom] = index.to_le_bytes();
    let top = byte(table, top as usize);
    let bottom = byte(table, mirror(bottom) as usize);
    let pair = pair(top >> 2, bottom >> 2);
    let loss = (byte(table, 256 + pair / 4) >> (pair % 4 * 2)) & 3;
    ((top & 3) + (bottom & 3) + 2).wrapping_sub(loss)
}

/// Swaps the two rows of a half, so that a bottom half reads like a top one.
#[inline]
pub const fn mirror(half: u8) -> u8 {
    half.rotate_left(4)
}

/// The place of an unordered pair in a triangular matrix.
#[inline]
pub const fn pair(a: u8, b: u8) -> usize {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    high as usize * (high as usize + 1) / 2 + low as usize
}

/// The byte at `at`, read with no path to a panic, so that firmware links no panic code. The
/// generator reads every answer back through here, so no answer depends on a missing byte.
#[inline]
const fn byte(table: &[u8], at: usize) -> u8 {
    if at < table.len() { table[at] } else { 0 }
}
