//! One look-up as a wasm module with no imports. `--cfg` chooses which.

#![no_std]

use gridlut::{Cells, firenet, fridge};

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn look_up(index: u16) -> u16 {
    let cells = Cells::from_bits(index);
    let (board, state) = (firenet::Board::from_walls(cells), fridge::State::new(cells));
    match (cfg!(firenet), cfg!(flat)) {
        (true, true) => firenet::max_blockhouses(board).into(),
        (true, false) => firenet::compact::max_blockhouses(board).into(),
        (false, true) => fridge::switches(state).bits(),
        (false, false) => fridge::compact::switches(state).bits(),
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
