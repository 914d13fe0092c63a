//! No file panics the table reader, and what it reads is read again from a plain list.

#![no_main]

include!("program.rs");

use table_file::{Request, Scale};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: &[u8], request| table_file::read("file", bytes, request, &mut drop);
    let plain = Request::default();
    for request in [
        plain,
        Request { array: Some("t"), chosen: Some(pack::Type::I16), ..plain },
        Request { column: Some("t"), ..plain },
        Request { column: Some("2"), radix: Some(16), ..plain },
        Request { is_of_ranges: true, ..plain },
        Request { key: Some("1"), scale: Scale::parse("2.5"), ..plain },
        Request { is_flattened: true, target: Some(pack::Target::Avr), is_for_c: true, ..plain },
    ] {
        match read(bytes, request) {
            Ok(reading) if reading.table.values.len() > bytes.len() => {
                assert!(!reading.summary.contains('\x1b'))
            }
            Ok(reading) => {
                let values = reading.table.values;
                assert_eq!(
                    read(format!("{values:?}").as_bytes(), plain).unwrap().table.values,
                    values
                );
            }
            Err(error) => {
                assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'))
            }
        }
    }
});
