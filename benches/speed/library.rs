//! Each look-up against each live solver, on random 4×4 inputs in memory.

use crate::measure::{medians, wall_seconds};
use crate::random::Random;
use gridlut::Cells;
use gridlut::firenet::{self, Board};
use gridlut::fridge::{self, State};
use std::hint::black_box;

const INPUTS: usize = 1 << 17;

pub fn run() {
    println!("| Function | In a loop, ns | × flat | Chained, ns |\n|---|--:|--:|--:|");
    let board = |bits| Board::from_walls(Cells::from_bits(bits));
    let flat = row("firenet::max_blockhouses", None, |i| firenet::max_blockhouses(board(i)).into());
    row("firenet::compact::max_blockhouses", flat, |i| {
        firenet::compact::max_blockhouses(board(i)).into()
    });
    row("firenet::placement", flat, |i| firenet::placement(board(i)).bits());
    row("firenet::live::matching", flat, |i| firenet::live::matching(board(i)).bits());
    row("firenet::live::dfs", flat, |i| firenet::live::dfs(board(i)).bits());
    let state = |bits| State::new(Cells::from_bits(bits));
    let flat = row("fridge::switches", None, |i| fridge::switches(state(i)).bits());
    row("fridge::compact::switches", flat, |i| fridge::compact::switches(state(i)).bits());
    row("fridge::live::parity", flat, |i| fridge::live::parity(state(i)).bits());
    row("fridge::live::dfs", flat, |i| fridge::live::dfs(state(i)).bits());
}

/// Times independent calls, which the compiler may vectorise, and calls that each wait for the
/// one before. Returns the first, as a yardstick for later rows.
fn row(name: &str, yardstick: Option<f64>, solve: impl Fn(u16) -> u16) -> Option<f64> {
    let mut random = Random(1);
    let inputs: Vec<u16> = (0..INPUTS).map(|_| random.below(1 << 16) as u16).collect();
    let time = |answer: &dyn Fn(&[u16]) -> u16| {
        wall_seconds(|| _ = black_box(answer(black_box(&inputs)))) * 1e9 / INPUTS as f64
    };
    let in_a_loop = || time(&|inputs| inputs.iter().fold(0, |sum, &i| solve(i).wrapping_add(sum)));
    let chained = || time(&|inputs| inputs.iter().fold(0, |last, &i| solve(i ^ last)));
    let [in_a_loop, chained] = medians(9, [&in_a_loop, &chained]);
    let ratio = in_a_loop / yardstick.unwrap_or(in_a_loop);
    println!("| `{name}` | {in_a_loop:.2} | {ratio:.1} | {chained:.1} |");
    Some(in_a_loop)
}
