//! Cuts C, C++ or Java into words, well enough to see what it declares and uses.

/// Words and single signs, without comments and literals.
pub fn tokens(mut rest: &str) -> Vec<&str> {
    let is_of_a_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = skipped.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = after(&rest[open.len()..], close, open == close);
            continue;
        }
        let word = rest.len() - rest.trim_start_matches(is_of_a_word).len();
        let token;
        (token, rest) = rest.split_at(word.max(first.len_utf8()));
        tokens.extend(Some(token).filter(|_| !first.is_whitespace()));
    }
    tokens
}

/// What follows the first `close` in `text`.
fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(close) {
            return rest;
        }
        match chars.next() {
            Some('\\') if has_escapes => drop(chars.next()),
            Some(_) => {}
            None => return "",
        }
    }
}
