//! On an ATmega328P, beside the array and what a person would write.

use super::{array, heading};
use crate::meter::{AVR_GCC, Table};

/// C that defines `look_up`, from the values.
type ByHand = fn(&[i64]) -> String;

const JOBS: [(&str, ByHand, usize); 5] = [
    ("sine-8", quarter_wave, 600),
    ("crc32-byte", by_nibbles, 240),
    ("sine", base_and_byte, 7000),
    ("gamma-8", |values| array("look_up", values), 300),
    ("gamma-16", |values| array("look_up", values), 560),
];

fn quarter_wave(values: &[i64]) -> String {
    array("quarter", &values[..=512])
        + "static inline int8_t look_up(uint16_t angle) {
            uint16_t at = angle & 1023;
            const int8_t height = quarter(at > 512 ? 1024 - at : at);
            return angle & 1024 ? -height : height;
        }"
}

fn by_nibbles(values: &[i64]) -> String {
    let both: Vec<i64> =
        (0..16).map(|n| values[n]).chain((0..16).map(|n| values[n << 4])).collect();
    array("nibble", &both)
        + "#define look_up(byte) (nibble((byte) & 15) ^ nibble(16 + ((byte) >> 4)))"
}

fn base_and_byte(values: &[i64]) -> String {
    let bases: Vec<i64> = values.iter().copied().step_by(64).collect();
    let rests: Vec<i64> =
        values.iter().enumerate().map(|(at, value)| value - bases[at / 64]).collect();
    array("base", &bases)
        + &array("rest", &rests)
        + "#define look_up(at) (base((at) >> 6) + rest(at))"
}

pub fn run() {
    heading("Table | Array | Smallest | By hand | `--max-bytes` | With that limit");
    for (name, by_hand, limit) in JOBS {
        let table = Table::named(name);
        let measure = |code: String| {
            let specimen = table.specimen("avr", &code);
            format!("{} / {:.0}", specimen.bytes(AVR_GCC), specimen.avr_cycles())
        };
        let [plain, smallest, by_hand, limited] = [
            array("look_up", &table.values),
            table.pack("--target avr"),
            by_hand(&table.values),
            table.pack(&format!("--target avr --max-bytes {limit}")),
        ]
        .map(measure);
        println!("| `{name}` | {plain} | {smallest} | {by_hand} | {limit} | {limited} |");
    }
}
