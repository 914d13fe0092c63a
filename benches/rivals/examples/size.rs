//! A program with one loop of one contest, so that two builds differ by a look-up's code and data.
//!
//! It is built with `PART` set to two digits: the number of the contest, and that of the loop.

use rivals::{CONTESTS, Input};
use std::hint::black_box;

const PART: &[u8] = match option_env!("PART") {
    Some(digits) => digits.as_bytes(),
    None => b"00",
};
const LOOP: fn(&Input) -> u64 =
    CONTESTS[(PART[0] - b'0') as usize].loops[(PART[1] - b'0') as usize];

fn main() {
    black_box(black_box(LOOP)(&Input::default()));
}
