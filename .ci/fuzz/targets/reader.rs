//! No input panics the reader, and every scanner agrees with the general reader.

#![no_main]

include!("program.rs");
#[path = "../../../src/bin/gridlut/input/tests/transcript.rs"]
mod transcript;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for &puzzle in puzzle::ALL {
        transcript::assert_readers_agree(puzzle, bytes, bytes.len() as u64);
        let _ = input::read_argument(puzzle, bytes, &mut |_| Ok(()));
    }
});
