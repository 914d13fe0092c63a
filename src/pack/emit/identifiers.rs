//! Makes any text into distinct identifiers, and into a string that is safe in every language's comments.

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec, vec::Vec};

/// The words of `text`: the runs of ASCII letters and digits. Any other letter is a word of its
/// own, written as its code point.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in text.chars() {
        match c {
            _ if c.is_ascii_alphanumeric() => spaced.push(c),
            _ if c.is_ascii() => spaced.push(' '),
            _ => spaced += &format!(" U{:04X} ", u32::from(c)),
        }
    }
    let words: Vec<String> = spaced.split_whitespace().map(String::from).collect();
    if words.is_empty() { vec!["unnamed".into()] } else { words }
}

/// `text` as the end of an identifier, with as little change as will do: `Gain (dB)` as `Gain_dB`.
pub fn as_a_suffix(text: &str) -> String {
    let text = text.strip_prefix("r#").unwrap_or(text);
    let is_fit = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_fit { text.into() } else { words(text).join("_") }
}

/// `text` in upper snake case: `dark green` as `DARK_GREEN`.
pub fn upper_snake_case(text: &str) -> String {
    words(text).join("_").to_uppercase()
}

/// `text` in camel case: `dark green` as `DarkGreen`, and `1.1` as `V1_1`.
pub fn camel_case(text: &str) -> String {
    let mut identifier = String::new();
    for word in words(text) {
        if word.starts_with(char::is_numeric) && !identifier.ends_with(char::is_alphabetic) {
            identifier.push(if identifier.is_empty() { 'V' } else { '_' });
        }
        identifier += &(word[..1].to_uppercase() + &word[1..]);
    }
    identifier
}

/// An identifier for each of `texts`. Where `spell` gives one twice, or one that `is_taken`, a
/// number follows it. The first text in order of code points keeps the plain identifier, whatever
/// the order of `texts`.
pub fn distinct(
    texts: &[String],
    spell: impl Fn(&str) -> String,
    is_taken: impl Fn(&str) -> bool,
) -> Vec<String> {
    let mut identifiers: Vec<String> = texts.iter().map(|text| spell(text)).collect();
    let natural: BTreeSet<String> = identifiers.iter().cloned().collect();
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.sort_by_key(|&n| (&identifiers[n], &texts[n]));
    let (mut previous, mut number) = (String::new(), 1);
    for n in order {
        let stem = identifiers[n].clone();
        let is_first = stem != previous;
        number = if is_first { 1 } else { number };
        if !is_first || is_taken(&stem) {
            let is_free = |number: &u32| !natural.contains(&format!("{stem}_{number}"));
            number = (number + 1..).find(is_free).unwrap_or(number);
            identifiers[n] = format!("{stem}_{number}");
        }
        previous = stem;
    }
    identifiers
}

/// `text` as a Python string literal, in ASCII. It holds nothing that could end a comment or name
/// an encoding.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match u32::from(c) {
            _ if c.is_ascii_alphanumeric() || " !#$%&'()+,-./;<>@[]^_{|}~".contains(c) => {
                quoted.push(c)
            }
            code @ ..=0xFF => quoted += &format!("\\x{code:02x}"),
            code @ ..=0xFFFF => quoted += &format!("\\u{code:04x}"),
            code => quoted += &format!("\\U{code:08x}"),
        }
    }
    quoted + "\""
}
