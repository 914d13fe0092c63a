//! No compiled file panics its reader, or gets a control character into what it says.

#![no_main]

include!("program.rs");

use table_file::{Request, compiled};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut names = vec!["t".to_owned()];
    if let Ok(catalogue) = compiled::catalogue("file", bytes) {
        let places = Vec::from_iter(0..catalogue.symbols.len().min(4));
        for (name, symbol) in catalogue.names(&places).into_iter().zip(&catalogue.symbols) {
            // The name that a survey prints must lead `pack` to the same table.
            assert!(catalogue.choose(Some(&name)).is_ok_and(|it| it.contents == symbol.contents));
            names.push(name);
        }
    }
    for array in names.iter().map(|name| Some(&**name)).chain([None]) {
        let request = Request { array, chosen: Some(pack::Type::I16), ..Request::default() };
        let reading = compiled::read("file", bytes, request);
        let said = reading.map_or_else(|it| it.to_string(), |it| it.summary);
        assert!(!said.contains(|c: char| c.is_control() && c != '\n'));
    }
});
