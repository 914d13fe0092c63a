//! No file panics the table reader, and what it reads is read again from a plain list.

#![no_main]

include!("program.rs");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: &[u8], array| table_file::read("file", bytes, array, &mut drop);
    for array in [None, Some("t")] {
        match read(bytes, array) {
            Ok(values) => assert_eq!(read(format!("{values:?}").as_bytes(), None).unwrap(), values),
            Err(error) => {
                assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'))
            }
        }
    }
});
