//! No file panics the table reader, or gets a control character into what it says.

#![no_main]

include!("program.rs");

use table_file::{DefaultFlag, Request, Scale};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: &[u8], request| table_file::read("file", bytes, request, &mut drop);
    let plain = Request::default();
    for request in [
        plain,
        Request { array: Some("t"), chosen: Some(pack::Type::I16), ..plain },
        Request { column: Some("t"), ..plain },
        Request { column: Some("2"), radix: Some(16), ..plain },
        Request { is_of_ranges: true, ..plain },
        Request { column: Some("row"), ..plain },
        Request { column: Some("all"), has_names: true, ..plain },
        Request { column: Some("2,3"), key: Some("1"), ..plain },
        Request { column: Some("2"), has_names: true, ..plain },
        Request { key: Some("2"), default: Some(DefaultFlag::parse("index")), ..plain },
        Request { scale: Scale::parse("10"), chosen: pack::Type::signed(12), ..plain },
        Request { key: Some("1"), scale: Scale::parse("2.5"), ..plain },
        Request { is_flattened: true, target: Some(pack::Target::Avr), ..plain },
        Request { has_names: true, format: Some(pack::Format::Rust), ..plain },
        Request {
            has_names: true,
            key: Some("1"),
            default: Some(DefaultFlag::parse("t")),
            ..plain
        },
        Request { is_ucd: true, default: Some(DefaultFlag::parse("t")), ..plain },
        Request { is_ucd: true, only: Some("t"), ..plain },
    ] {
        let said = read(bytes, request).map_or_else(|it| it.to_string(), |it| it.summary);
        assert!(!said.contains(|c: char| c.is_control() && c != '\n'));
    }
});
