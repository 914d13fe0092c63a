//! With an allowed error, beside a table with linear interpolation.

use super::{array, heading};
use crate::meter::{ARM_GCC, AVR_GCC, Table};

/// The longest pieces that stay within `max_error`, as C for `line`. The knots lie on `curve`, which
/// is the table before any clamping.
fn interpolation(values: &[i64], curve: &[i64], max_error: u64) -> String {
    let (least, greatest) = (*values.iter().min().unwrap(), *values.iter().max().unwrap());
    let last = curve.len() - 1;
    let knots = |bits: usize| -> Vec<i64> {
        // A knot past the end goes on at the last slope.
        let knot = |at: usize| match at.checked_sub(last) {
            Some(beyond) => 2 * curve[last] - curve[last - beyond.min(last)],
            None => curve[at],
        };
        (0..=(last >> bits) + 1).map(|n| knot(n << bits)).collect()
    };
    let is_near = |&bits: &usize| {
        let knots = knots(bits);
        values.iter().enumerate().all(|(at, value)| {
            let (start, end, place) =
                (knots[at >> bits], knots[(at >> bits) + 1], at as i64 % (1 << bits));
            let result = start + (((end - start) * place + (1 << bits) / 2) >> bits);
            value.abs_diff(result.clamp(least, greatest)) <= max_error
        })
    };
    let bits = (0..16).rev().find(is_near).unwrap();
    let knots = knots(bits);
    let is_narrow = knots.windows(2).all(|pair| (pair[1].abs_diff(pair[0]) + 1) << bits < 1 << 15);
    let (value, product) =
        (crate::meter::c_type(values), if is_narrow { "int16_t" } else { "int32_t" });
    let result = match values == curve {
        true => "near".into(),
        false => format!("near < {least} ? {least} : near > {greatest} ? {greatest} : near"),
    };
    // The last knot may wrap round, which the difference undoes.
    let stored: Vec<i64> = knots.iter().map(|knot| knot % 65_536).collect();
    array("knot", &stored)
        + &format!(
            "static inline {value} line(uint16_t at) {{
                const {value} start = knot(at >> {bits}), end = knot((at >> {bits}) + 1);
                const {value} near = start + ((({product})(int16_t)(end - start) * (int16_t)(at & {}) + {}) >> {bits});
                return {result};
            }}\n",
            (1 << bits) - 1,
            (1 << bits) / 2
        )
}

/// A person stores only a quarter of a sine.
fn by_hand(table: &Table, max_error: u64) -> String {
    match table.name {
        "sine-q15" => {
            let quarter = &table.values[..=16_384];
            interpolation(quarter, quarter, max_error)
                + "static inline int16_t look_up(uint16_t angle) {
                    const uint16_t at = angle & 32767;
                    const int16_t height = line(at > 16384 ? 32768u - at : at);
                    return angle >> 15 ? -height : height;
                }"
        }
        "thermistor-tenths" => {
            let hundredths = Table::named("thermistor");
            let curve = Vec::from_iter(hundredths.values.iter().map(|it| (it + 5).div_euclid(10)));
            interpolation(&table.values, &curve, max_error) + "#define look_up line"
        }
        _ => interpolation(&table.values, &table.values, max_error) + "#define look_up line",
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
