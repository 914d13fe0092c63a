//! Finds the name that a variable has in its source, in the symbol that a compiler has made of it.
//!
//! This is no whole demangler. It reads the namespaces of a plain name, and of any other the last part.

/// The words that optimisers put after a dot in a symbol, beside numbers.
const SUFFIXES: [&str; 6] = ["lto_priv", "llvm", "__uniq", "constprop", "isra", "part"];

/// The variable's name, after the modules, classes or functions around it that the symbol shows.
pub fn source_path(symbol: &str) -> Vec<&str> {
    let is_a_name =
        |part: &&str| !part.starts_with(|c: char| c.is_ascii_digit()) && !SUFFIXES.contains(part);
    // gcc numbers a function's statics, as in `lenfix.1`. clang puts the function first: `fixed.lenfix`.
    let mut parts = symbol.split('.');
    let first = parts.next().unwrap_or_default();
    let mangled =
        first.strip_prefix("_Z").map(itanium).or_else(|| first.strip_prefix("_R").map(rust_v0));
    match mangled {
        Some(path) if !path.is_empty() => path,
        None if symbol.chars().all(|c| c.is_alphanumeric() || "_.$".contains(c))
            && !first.is_empty() =>
        {
            [first].into_iter().chain(parts.filter(is_a_name)).collect()
        }
        _ => vec![symbol],
    }
}

/// Splits off a name that is written after its length, such as `4sine`, from the text that follows
/// it.
fn identifier(text: &str) -> Option<(&str, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    rest.split_at_checked(digits.parse().ok().filter(|&len| len > 0)?)
}

/// The name that ends `text`, if a character that `may_precede` it stands before its length.
fn last_identifier(text: &str, may_precede: fn(u8) -> bool) -> Option<&str> {
    const LONGEST: usize = 256;
    let starts = text.len().saturating_sub(LONGEST).max(1)..text.len();
    let mut starts = starts.filter(|&at| may_precede(text.as_bytes()[at - 1]));
    starts
        .find_map(|at| identifier(text.get(at..)?).filter(|(_, rest)| rest.is_empty()))
        .map(|it| it.0)
}

/// The source path in a symbol of the Itanium scheme, which C++ compilers and older Rust use:
/// `L4sine`, `N5waves4sineE`, `Z4mainE4sine`.
fn itanium(encoding: &str) -> Vec<&str> {
    let (mut path, mut rest) = (Vec::new(), encoding.trim_start_matches(['Z', 'N', 'K']));
    while let Some((name, after)) = identifier(rest.strip_prefix('L').unwrap_or(rest)) {
        path.push(name);
        // An ABI tag is no part of the name.
        rest = after.strip_prefix('B').and_then(identifier).map_or(after, |(_, after)| after);
    }
    let is_a_hash = |name: &&str| {
        name.len() == 17
            && name.starts_with('h')
            && name[1..].bytes().all(|it| it.is_ascii_hexdigit())
    };
    if path.last().is_some_and(is_a_hash) {
        path.pop();
    }
    // After a template's arguments or a function's parameters, the name comes last. A function's
    // second static of one name has `_0` after it.
    let numbered = rest.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('_');
    let ends =
        [Some(rest.strip_suffix('E').unwrap_or(rest)), Some(rest), numbered].into_iter().flatten();
    let last = ends
        .filter(|_| !encoding.starts_with(['T', 'G']))
        .find_map(|it| last_identifier(it, |before| before == b'E'));
    path.extend(last);
    path
}

/// The source path in a symbol of Rust's v0 scheme, such as `NvNtCs1a2b_5crate5waves4SINE`.
fn rust_v0(encoding: &str) -> Vec<&str> {
    let mut rest = encoding;
    while let Some(after) = rest.strip_prefix('N').and_then(|it| it.get(1..)) {
        rest = after;
    }
    let (mut path, mut rest) = (Vec::new(), rest.strip_prefix('C').unwrap_or("?"));
    loop {
        let unnumbered =
            rest.strip_prefix('s').and_then(|it| it.split_once('_')).map_or(rest, |it| it.1);
        let Some((name, after)) = identifier(unnumbered) else { break };
        path.push(name);
        rest = after;
    }
    if rest.is_empty() { path } else { last_identifier(encoding, |_| true).into_iter().collect() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_compilers_symbol_gives_the_sources_name() {
        for (symbol, path) in [
            ("sine", "sine"),
            ("lenfix.1", "lenfix"),
            ("sine.lto_priv.0", "sine"),
            ("fixed.lenfix.2", "fixed::lenfix"),
            ("_ZL4sine", "sine"),
            ("_ZL4sine.lto_priv.3", "sine"),
            ("_ZN5wavesL4sineE", "waves::sine"),
            ("_ZN5waves4sineB5cxx11E", "waves::sine"),
            ("_ZZ4stepP3FooE5table", "step::table"),
            ("_ZZN1a1fEvE5TABLE_0", "a::f::TABLE"),
            ("_ZZ1fvE4SINE", "f::SINE"),
            ("_ZN3CrcILi16EE5tableE", "Crc::table"),
            ("_Z5tableI3FooE", "table"),
            ("_ZN4demo5waves4SINE17h0123456789abcdefE.llvm.77", "demo::waves::SINE"),
            ("_RNvNtCs1a2b_4demo5waves4SINE", "demo::waves::SINE"),
            ("_RNvNvMCs1_4demoNtB4_3Foo3get8MY5TABLE", "MY5TABLE"),
            ("_ZTV3Foo", "_ZTV3Foo"),
            ("a.b c", "a.b c"),
        ] {
            assert_eq!(super::source_path(symbol).join("::"), path);
        }
    }
}
