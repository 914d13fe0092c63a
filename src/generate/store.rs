//! Stores 65,536 answers as bytes, in the layouts that `crate::layout` reads.

use crate::layout;

/// A way to store answers, paired with the library's way to read them.
pub struct Encoding {
    write: fn(&[u16]) -> Vec<u8>,
    read: fn(&[u8], u16) -> u16,
}

pub const NIBBLES: Encoding =
    Encoding { write: nibbles, read: |table, index| layout::nibbles(table, index).into() };
pub const WORDS: Encoding = Encoding { write: words, read: layout::words };
pub const ROWS: Encoding = Encoding { write: rows, read: layout::rows };
pub const HALVES: Encoding =
    Encoding { write: halves, read: |table, index| layout::halves(table, index).into() };

impl Encoding {
    /// The bytes that store `answers`. The error names the first answer that does not read back.
    ///
    /// Every layout but `WORDS` assumes something of the answers. This check is what proves it.
    pub fn store(&self, answers: &[u16]) -> Result<Vec<u8>, String> {
        let bytes = (self.write)(answers);
        for index in 0..=u16::MAX {
            let (stored, answer) = ((self.read)(&bytes, index), answers[usize::from(index)]);
            if stored != answer {
                return Err(format!("index {index:#06x} reads back as {stored}, not {answer}"));
            }
        }
        Ok(bytes)
    }
}

fn nibbles(answers: &[u16]) -> Vec<u8> {
    answers.chunks(2).map(|pair| (pair[0] | (pair[1] << 4)) as u8).collect()
}

fn words(answers: &[u16]) -> Vec<u8> {
    answers.iter().flat_map(|answer| answer.to_le_bytes()).collect()
}

/// Keeps the answers for inputs that lie in one row. If the puzzle is linear, they span the rest.
fn rows(answers: &[u16]) -> Vec<u8> {
    let basis: Vec<u16> = (0..64).map(|at| answers[(at % 16) << (at / 16 * 4)]).collect();
    words(&basis)
}

/// Gives each half board a base, its answer when the other half is all walls, and notes what is
/// lost when it meets each other half. Halves that lose alike form a class and share their losses.
fn halves(answers: &[u16]) -> Vec<u8> {
    let joined = |top: u8, bottom: u8| {
        answers[usize::from(u16::from_le_bytes([top, layout::mirror(bottom)]))] as u8
    };
    // Only the half that is all walls has the answer 0. Calling it 1 fits a base in two bits.
    let bases: Vec<u8> = (0..=255).map(|half| joined(half, 0xFF).max(1)).collect();
    let base = |half: u8| bases[usize::from(half)];
    let loss = |a: u8, b: u8| (base(a) + base(b)).wrapping_sub(joined(a, b));

    let mut table = Vec::new();
    let mut classes: Vec<u8> = Vec::new(); // the first half of each class stands for it
    for half in 0..=255 {
        let alike = |&first: &u8| (0..=255).all(|other| loss(first, other) == loss(half, other));
        let class = classes.iter().position(alike).unwrap_or_else(|| {
            classes.push(half);
            classes.len() - 1
        });
        table.push(((class as u8) << 2) | (base(half) - 1));
    }

    let pairs = classes.len() * (classes.len() + 1) / 2;
    let mut losses = vec![0; pairs.div_ceil(4)];
    for (high, &a) in classes.iter().enumerate() {
        for (low, &b) in classes[..=high].iter().enumerate() {
            let pair = layout::pair(low as u8, high as u8);
            losses[pair / 4] |= loss(a, b) << (pair % 4 * 2);
        }
    }
    [table, losses].concat()
}
