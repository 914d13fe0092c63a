//! Keeps apart the identifiers of several look-ups in one file. Case does not count, since Rust and
//! Python put the names of arrays in capitals.

use alloc::{format, string::String, vec::Vec};

/// `name`, or else `name2` and so on: the first that is not in `taken`.
pub fn unused(name: &str, taken: &[String]) -> String {
    first_free(name, |it| taken.iter().all(|other| !other.eq_ignore_ascii_case(it)))
}

/// For each function, what the names of its arrays start with. That is its own name, unless another
/// function could be mistaken for one of those arrays, as `x_values` could for the array of `x`.
pub fn prefixes(functions: &[String]) -> Vec<String> {
    let mut prefixes: Vec<String> = Vec::new();
    for name in functions {
        let is_contested = functions.iter().any(|other| other != name && is_under(other, name));
        let is_free =
            |it: &str| functions.iter().chain(&prefixes).all(|other| !is_under(other, it));
        prefixes.push(if is_contested {
            first_free(&format!("{name}_table"), is_free)
        } else {
            name.clone()
        });
    }
    prefixes
}

/// Whether `name` is `prefix`, or starts with it and an underscore.
fn is_under(name: &str, prefix: &str) -> bool {
    format!("{name}_").to_lowercase().starts_with(&format!("{prefix}_").to_lowercase())
}

fn first_free(stem: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    [stem.into()].into_iter().chain(numbered).find(|it| is_free(it)).unwrap_or_default()
}
