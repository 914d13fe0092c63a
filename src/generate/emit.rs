//! Writes a table as a `static` item for `include!`.

use super::Stored;
use proc_macro2::Literal;
use quote::{format_ident, quote};
use std::{fs, io, path::Path};

/// Writes the source and the bytes of `table`. The bytes go in a file of their own, since a token
/// for each would slow compilers and editors. The item is a `static`, since a `const` would be
/// copied into every crate that reads it.
pub fn write(table: &Stored, out_dir: &Path) -> io::Result<()> {
    let name = format_ident!("{}", table.name.to_uppercase());
    let len = Literal::usize_unsuffixed(table.bytes.len());
    let data_file = format!("{}.bin", table.name);
    let item = quote! {
        pub static #name: [u8; #len] = *include_bytes!(#data_file);
    };
    fs::write(out_dir.join(data_file), &table.bytes)?;
    fs::write(out_dir.join(format!("{}.rs", table.name)), format!("{item}\n"))
}
