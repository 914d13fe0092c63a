//! With an allowed error, beside a table with linear interpolation.

use super::{array, heading};
use crate::meter::{ARM_GCC, AVR_GCC, Table};

/// The longest pieces that stay within `max_error`, as C for `line`.
fn interpolation(values: &[i64], max_error: u64) -> String {
    let knots = |bits: usize| -> Vec<i64> {
        (0..=((values.len() - 1) >> bits) + 1)
            .map(|n| values[(n << bits).min(values.len() - 1)])
            .collect()
    };
    let is_near = |&bits: &usize| {
        let knots = knots(bits);
        values.iter().enumerate().all(|(at, value)| {
            let (start, end, place) =
                (knots[at >> bits], knots[(at >> bits) + 1], at as i64 % (1 << bits));
            value.abs_diff(start + (((end - start) * place + (1 << bits) / 2) >> bits)) <= max_error
        })
    };
    let bits = (0..16).rev().find(is_near).unwrap();
    let knots = knots(bits);
    let is_narrow = knots.windows(2).all(|pair| (pair[1].abs_diff(pair[0]) + 1) << bits < 1 << 15);
    let (value, product) =
        (crate::meter::c_type(values), if is_narrow { "int16_t" } else { "int32_t" });
    array("knot", &knots)
        + &format!(
            "static inline {value} line(uint16_t at) {{
                const {value} start = knot(at >> {bits}), end = knot((at >> {bits}) + 1);
                return start + ((({product})(int16_t)(end - start) * (int16_t)(at & {}) + {}) >> {bits});
            }}\n",
            (1 << bits) - 1,
            (1 << bits) / 2
        )
}

/// A person stores only a quarter of a sine.
fn by_hand(table: &Table, max_error: u64) -> String {
    match table.name {
        "sine-q15" => {
            interpolation(&table.values[..=16_384], max_error)
                + "static inline int16_t look_up(uint16_t angle) {
                    const uint16_t at = angle & 32767;
                    const int16_t height = line(at > 16384 ? 32768u - at : at);
                    return angle >> 15 ? -height : height;
                }"
        }
        _ => interpolation(&table.values, max_error) + "#define look_up line",
    }
}

pub fn run() {
    heading(
        "Table | Error | M0: by hand | M0: gridlut | AVR: by hand | AVR: gridlut, in as many bytes",
    );
    for table in ["sine-q15", "thermistor-tenths", "gamma-wide", "log2-wide"].map(Table::named) {
        let exact = table.specimen("exact", &table.pack("--target cortex-m0"));
        println!("| `{}` | 0 | | {} | | |", table.name, exact.bytes(ARM_GCC));
        for max_error in [1, 8] {
            let specimen = |name, code: String| table.near_specimen(name, &code, max_error);
            let pack =
                |flags: &str| table.pack(&format!("--max-error {max_error} --target {flags}"));
            let by_hand = specimen("hand", by_hand(&table, max_error));
            let for_m0 = specimen("m0", pack("cortex-m0"));
            let for_avr =
                specimen("avr", pack(&format!("avr --max-bytes {}", by_hand.bytes(AVR_GCC))));
            let bytes = [&by_hand, &for_m0].map(|it| it.bytes(ARM_GCC).to_string()).join(" | ");
            let cycles = [&by_hand, &for_avr]
                .map(|it| format!("{} / {:.0}", it.bytes(AVR_GCC), it.avr_cycles()));
            println!("| | {max_error} | {bytes} | {} |", cycles.join(" | "));
        }
    }
}
