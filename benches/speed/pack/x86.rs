//! On this processor, beside the plain array and packtab.

use super::{HERE, array, heading};
use crate::measure::{least, medians, wall_seconds};
use crate::meter::{GCC, Specimen, Table, output};

const TABLES: &str = "firenet-count firenet-placement fridge life 2048-row crc16 sine srgb \
    thermistor unicode-category unicode-identifier unicode-uppercase";
/// Most characters in use lie below this, and look-ups above it are all alike.
const BUSY: usize = 0x20000;

fn with_packtab(table: &Table, compression: u32) -> Specimen {
    let (script, level) = (format!("{HERE}/with_packtab.py"), compression.to_string());
    let code = output(table.folder(), ["python3", &script, table.file.to_str().unwrap(), &level]);
    table.specimen("packtab", &code)
}

pub fn smallest() {
    heading(
        "Table | Array | packtab | gridlut | `--quick` | Array, ns | packtab, ns | gridlut, ns | Search, s | `--quick`, s",
    );
    for table in TABLES.split(' ').map(Table::named) {
        let timed = |flags| {
            let mut code = String::new();
            let seconds = wall_seconds(|| code = table.pack(flags));
            (table.specimen(&format!("gridlut{flags}"), &code), seconds)
        };
        let ((thorough, long), (quick, short)) = (timed(""), timed("--quick"));
        let (plain, packtab) =
            (table.specimen("array", &array("look_up", &table.values)), with_packtab(&table, 10));
        let sizes =
            [&plain, &packtab, &thorough, &quick].map(|it| it.bytes(GCC).to_string()).join(" | ");
        let [a, b, c] =
            [&plain, &packtab, &thorough].map(|it| it.timer(table.values.len().min(BUSY)));
        let times =
            medians(5, [&|| a().0, &|| b().0, &|| c().0]).map(|ns| format!("{ns:.1}")).join(" | ");
        println!("| `{}` | {sizes} | {times} | {long:.1} | {short:.2} |", table.name);
    }
}

/// Each gets 97% of the bytes that packtab takes.
pub fn fast() {
    heading("Table | `compression` | packtab | gridlut | packtab, ns | gridlut, ns | Ratio");
    for table in ["unicode-category", "unicode-identifier"].map(Table::named) {
        for compression in [1, 5, 10] {
            let theirs = with_packtab(&table, compression);
            let bytes = theirs.bytes(GCC);
            let ours = table
                .specimen("gridlut", &table.pack(&format!("--max-bytes {}", bytes * 97 / 100)));
            let [a, b] = [&theirs, &ours].map(|it| it.timer(BUSY));
            let [a, b] = least(60, [&|| a().0, &|| b().0]);
            println!(
                "| `{}` | {compression} | {bytes} | {} | {a:.2} | {b:.2} | {:.2} |",
                table.name,
                ours.bytes(GCC),
                b / a
            );
        }
    }
}
