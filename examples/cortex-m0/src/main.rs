//! Answers all 65,536 indices on a Cortex-M0, with no runtime and no static RAM.
//!
//! For each method it prints a checksum of the answers and the timer ticks that they took.

#![no_std]
#![no_main]

mod board;

use core::hint::black_box;
use gridlut::Cells;
#[allow(unused_imports)]
use gridlut::{
    firenet::{self, Board},
    fridge::{self, State},
};

const METHODS: &[fn(Cells) -> u16] = &[
    #[cfg(feature = "baseline")]
    |cells| cells.bits(),
    #[cfg(feature = "firenet-compact")]
    |walls| firenet::compact::max_blockhouses(Board::from_walls(walls)).into(),
    #[cfg(feature = "firenet-flat")]
    |walls| firenet::max_blockhouses(Board::from_walls(walls)).into(),
    #[cfg(feature = "firenet-matching")]
    |walls| firenet::live::matching(Board::from_walls(walls)).len().into(),
    #[cfg(feature = "firenet-dfs")]
    |walls| firenet::live::dfs(Board::from_walls(walls)).len().into(),
    #[cfg(feature = "fridge-compact")]
    |closed| fridge::compact::switches(State::new(closed)).bits(),
    #[cfg(feature = "fridge-flat")]
    |closed| fridge::switches(State::new(closed)).bits(),
    #[cfg(feature = "fridge-parity")]
    |closed| fridge::live::parity(State::new(closed)).bits(),
    #[cfg(feature = "fridge-dfs")]
    |closed| fridge::live::dfs(State::new(closed)).bits(),
];

extern "C" fn main() -> ! {
    for method in black_box(METHODS) {
        let start = board::ticks();
        let answers = (0..=u16::MAX).map(|index| method(Cells::from_bits(index)));
        let checksum =
            answers.fold(0u32, |sum, answer| sum.wrapping_mul(33).wrapping_add(answer.into()));
        let ticks = board::ticks() - start;
        board::print_hex(checksum);
        board::print_hex(ticks);
    }
    board::exit(0)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    board::exit(1)
}
