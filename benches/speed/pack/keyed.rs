//! Tables by key, beside libiconv's layout, a binary search and gperf.

use super::{array, heading};
use crate::measure::{least, wall_seconds};
use crate::meter::{GCC, Specimen, Table, c_type, output};
use std::fs;

/// C that defines `look_up`, or none if the rival does not suit the table.
type Rival = fn(&Table) -> Option<String>;

const RIVALS: [(&str, Rival); 3] =
    [("libiconv's layout", summaries), ("Binary search", binary_search), ("gperf", gperf)];
const TABLES: [(&str, &str); 6] = [
    ("shift-jis", "0"),
    ("big5", "0"),
    ("composition", "0"),
    ("poker-primes", "any"),
    ("tic-tac-toe", "any"),
    ("assigned-category", "any"),
];
/// With more, gperf takes many minutes.
const MOST_FOR_GPERF: usize = 8000;

/// A count and a bitmap for each 16 keys, behind a test for each run of pages of 256 that have keys.
fn summaries(table: &Table) -> Option<String> {
    if table.keys.last()? >> 16 > 0 {
        return None;
    }
    let mut runs: Vec<[u64; 2]> = Vec::new();
    for &key in &table.keys {
        match runs.last_mut() {
            Some([_, last]) if key >> 8 <= (*last >> 8) + 1 => *last = key | 15,
            _ => runs.push([key & !255, key | 15]),
        }
    }
    let (mut tests, mut summaries) = (String::new(), Vec::new());
    for [first, last] in runs {
        let start = summaries.len() / 2;
        tests += &format!(
            "if (key >= {first} && key <= {last}) at = {start} + ((key - {first}) >> 4); else "
        );
        for block in (first..last).step_by(16) {
            let before = table.keys.partition_point(|&key| key < block);
            let inside = table.keys[before..].iter().take_while(|&&key| key < block + 16);
            summaries.extend([before as i64, inside.map(|key| 1 << (key & 15)).sum()]);
        }
    }
    let arrays = array("summary", &summaries) + &array("value", &table.values);
    Some(format!(
        "{arrays}static inline {} look_up(uint32_t key) {{
            unsigned at; {tests} return 0;
            unsigned bits = summary(2 * at + 1);
            if (!(bits >> (key & 15) & 1)) return 0;
            bits &= (1u << (key & 15)) - 1;
            bits = (bits & 0x5555) + (bits >> 1 & 0x5555);
            bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
            bits = (bits & 0x0f0f) + (bits >> 4 & 0x0f0f);
            return value(summary(2 * at) + (bits & 255) + (bits >> 8));
        }}",
        c_type(&table.values)
    ))
}

/// It has no branch that depends on the key.
fn binary_search(table: &Table) -> Option<String> {
    let keys: Vec<i64> = table.keys.iter().map(|&key| key as i64).collect();
    Some(format!(
        "{}{}static inline {} look_up(uint64_t wanted) {{
            unsigned long at = 0;
            for (unsigned long left = {}; left > 1; left -= left / 2)
                at = key(at + left / 2) <= wanted ? at + left / 2 : at;
            return key(at) == wanted ? value(at) : 0;
        }}",
        array("key", &keys),
        array("value", &table.values),
        c_type(&table.values),
        keys.len()
    ))
}

/// gperf hashes strings, so a key is its bytes, which a slot holds in place of a pointer to them.
fn gperf(table: &Table) -> Option<String> {
    let last = table.keys.last().filter(|_| table.keys.len() <= MOST_FOR_GPERF)?;
    let (len, value) = (last.ilog2() as usize / 8 + 1, c_type(&table.values));
    let row = |(key, value): (&u64, &i64)| {
        let bytes = Vec::from_iter(key.to_le_bytes()[..len].iter().map(|it| format!("\\{it:03o}")));
        format!("\"{}\", {value}\n", bytes.concat())
    };
    let rows: String = table.keys.iter().zip(&table.values).map(row).collect();
    let input = format!("struct slot {{ char name[{len}]; {value} value; }};\n%%\n{rows}");
    fs::write(table.folder().join("keys.gperf"), input).unwrap();
    let line = "gperf --struct-type --readonly-tables --compare-lengths --includes keys.gperf";
    Some(format!(
        "#include <stddef.h>\n{}static inline {value} look_up(uint64_t key) {{
            const struct slot *slot = key >> {} ? 0 : in_word_set((const char *)&key, {len});
            return slot ? slot->value : 0;
        }}",
        output(table.folder(), line.split(' ')),
        8 * len
    ))
}

/// Beside each rival, gridlut gets 97% of that rival's bytes.
pub fn run() {
    heading(
        "Table | gridlut, smallest | Search, s | Rival | Its bytes | gridlut within 97% | Its ns | gridlut, ns | Ratio",
    );
    for (name, default) in TABLES {
        let table = Table::keyed(name);
        let pack = |limit: &str| table.pack(&format!("--key 1 --default {default} {limit}"));
        let mut code = String::new();
        let seconds = wall_seconds(|| code = pack(""));
        let smallest = table.specimen("smallest", &code).bytes(GCC);
        let mut start = format!("`{name}` | {smallest} | {seconds:.1}");
        for (rival, code) in RIVALS.iter().filter_map(|(rival, code)| Some((rival, code(&table)?)))
        {
            let theirs = table.specimen("rival", &code);
            let bytes = theirs.bytes(GCC);
            let ours =
                table.specimen("quickest", &pack(&format!("--max-bytes {}", bytes * 97 / 100)));
            let [a, b] = [&theirs, &ours].map(|it: &Specimen| it.timer(table.keys.len()));
            let [a, b] = least(60, [&|| a().0, &|| b().0]);
            let own_bytes = ours.bytes(GCC);
            println!(
                "| {start} | {rival} | {bytes} | {own_bytes} | {a:.1} | {b:.1} | {:.2} |",
                b / a
            );
            start = "| |".into();
        }
    }
}
