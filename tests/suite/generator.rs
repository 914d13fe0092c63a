//! The generator's own check, and the sizes of what it writes.

#[path = "../../src/generate/store.rs"]
mod store;

use gridlut::{Cells, firenet, fridge};

#[test]
fn a_table_that_does_not_read_back_is_refused() {
    let masks = || (0..=u16::MAX).map(Cells::from_bits);
    let counts: Vec<u16> = masks()
        .map(|walls| firenet::max_blockhouses(firenet::Board::from_walls(walls)).into())
        .collect();
    let switches: Vec<u16> =
        masks().map(|closed| fridge::switches(fridge::State::new(closed)).bits()).collect();

    assert!(store::WORDS.store(&switches).is_ok());
    for (layout, answers, stray) in
        [(store::NIBBLES, &counts, 16), (store::HALVES, &counts, 15), (store::ROWS, &switches, 0)]
    {
        assert!(layout.store(answers).is_ok());
        let mut damaged = answers.clone();
        damaged[0x1234] = stray;
        assert!(layout.store(&damaged).unwrap_err().contains("reads back as"));
    }
}

#[test]
fn tables_have_their_documented_sizes() {
    for (name, bytes) in [
        ("firenet_counts", 32_768),
        ("firenet_placements", 131_072),
        ("firenet_compact", 504),
        ("fridge_switches", 131_072),
        ("fridge_compact", 128),
    ] {
        let table = std::fs::read(format!("{}/{name}.bin", env!("OUT_DIR"))).unwrap();
        assert_eq!(table.len(), bytes, "{name}");
    }
}
