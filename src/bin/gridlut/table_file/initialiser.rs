//! Finds the bracketed initialisers in C, C++, Rust or Python, and reads one.

use super::tokens::{Tokens, is_line_end, is_name, is_number, is_remark, is_sign};
use super::{Values, number};
use crate::{remark::Remark, text};
use std::collections::VecDeque;

/// What may stand between `=` and the bracket without changing the values.
const WRAPPERS: &str = "& vec ! . ( , array bytes bytearray list tuple np numpy const";
/// The tokens before an initialiser in which its declaration is looked for.
const LOOK_BACK: usize = 64;

pub struct Initialiser<'a> {
    name: Option<&'a str>,
    /// Where the declaration gives it as one number.
    declared_len: Option<&'a str>,
    open: &'a str,
    /// From just after `open`.
    inside: Tokens<'a>,
    /// From just after the closing bracket.
    after: Tokens<'a>,
}

/// The one that is `wanted`, or the only one. `None` if the text is no source code.
pub fn choose<'a>(
    text: &'a str,
    wanted: Option<&str>,
) -> Result<Option<Initialiser<'a>>, Remark<'a>> {
    let mut found = find_all(text)?;
    let names = |found: &[Initialiser]| {
        let names = found.iter().take(20).map(|it| text::quote(it.name.unwrap_or("")));
        text::one_of(&names.collect::<Vec<_>>())
    };
    if let Some(wanted) = wanted {
        let missing = Remark::new(&text[..0], format!("no array is named {}", text::quote(wanted)));
        let remedy = if found.is_empty() {
            "leave out --array".into()
        } else {
            format!("choose {}", names(&found))
        };
        found.retain(|it| it.name == Some(wanted));
        if found.is_empty() {
            return Err(missing.remedy(remedy));
        }
    } else if found.iter().any(Initialiser::may_hold_numbers) {
        found.retain(Initialiser::may_hold_numbers);
    }
    match &found[..] {
        [_, second, ..] if wanted.is_some() => {
            Err(Remark::new(second.open, "a second array has that name"))
        }
        [_, second, ..] => {
            Err(Remark::new(second.open, format!("there are {} arrays", found.len()))
                .remedy(format!("choose one with --array: {}", names(&found))))
        }
        _ => Ok(found.pop()),
    }
}

fn find_all(text: &str) -> Result<Vec<Initialiser<'_>>, Remark<'_>> {
    let (mut tokens, mut found) = (Tokens::new(text), Vec::new());
    let mut before: VecDeque<&str> = VecDeque::new();
    while let Some(token) = tokens.find(|token| !is_remark(token)) {
        let mut inside = tokens.clone();
        if let Some(open) = opening(&before, token, &mut inside) {
            tokens = inside.clone();
            let has_a_comma = skip_to_the_end(open, &mut tokens)?;
            if open != "(" || has_a_comma {
                let (name, declared_len) = declaration(&before, open == "{");
                found.push(Initialiser { name, declared_len, open, inside, after: tokens.clone() });
            }
            before = [";"].into();
        } else if !before.is_empty() || !is_line_end(token) {
            before.push_back(token);
            before.drain(..before.len().saturating_sub(LOOK_BACK));
        }
    }
    Ok(found)
}

/// The bracket, if `token` starts an initialiser. `rest` is then moved past it.
fn opening<'a>(before: &VecDeque<&str>, token: &'a str, rest: &mut Tokens<'a>) -> Option<&'a str> {
    if !matches!(token, "=" | "{" | "[") {
        return None;
    }
    let previous = before.iter().rev().copied().find(|token| !is_line_end(token));
    if token == "=" {
        previous.filter(|&previous| is_name(previous) || matches!(previous, "]" | ")" | ">"))?;
        let is_a_wrapper = |token: &str| {
            WRAPPERS.split(' ').any(|word| word == token) || token.starts_with(['"', '\''])
        };
        for _ in 0..10 {
            let next = rest.next_of_code()?;
            let starts_values =
                || rest.clone().next_of_code().is_some_and(|it| is_number(it) || is_sign(it));
            if matches!(next, "{" | "[") || (next == "(" && starts_values()) {
                return Some(next);
            }
            is_a_wrapper(next).then_some(())?;
        }
        return None;
    }
    // With no `=`, it is a list that stands alone, or C++'s braces after a declarator.
    let is_of_cpp =
        || previous == Some("]") || before.iter().rev().take(12).any(|&it| it == "array");
    let first = rest.clone().next_of_code()?;
    let may_open = previous.is_none() || (token == "{" && is_of_cpp());
    (may_open && (is_number(first) || is_sign(first))).then_some(token)
}

/// Moves past the bracket that closes `open`, and says whether a comma stood directly inside.
fn skip_to_the_end<'a>(open: &'a str, tokens: &mut Tokens<'a>) -> Result<bool, Remark<'a>> {
    let (mut depth, mut has_a_comma) = (1, false);
    while depth > 0 {
        match tokens.next().ok_or_else(|| Remark::new(open, "this bracket is never closed"))? {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            token => has_a_comma |= depth == 1 && token == ",",
        }
    }
    Ok(has_a_comma)
}

/// The name and the plain length in the declaration that ends `before`.
fn declaration<'a>(before: &VecDeque<&'a str>, is_c: bool) -> (Option<&'a str>, Option<&'a str>) {
    let (mut words, mut depth) = (Vec::new(), 0);
    for &token in before.iter().rev() {
        match token {
            ")" | "]" => depth += 1,
            "(" | "[" => depth -= 1,
            ";" | "{" | "}" if depth == 0 => break,
            _ if is_line_end(token) && !is_c && depth == 0 && !words.is_empty() => break,
            _ if is_line_end(token) => continue,
            _ => {}
        }
        words.insert(0, token);
    }
    // The name comes before a Rust or Python type, or before C's last `[`, or else last.
    let mark = if is_c {
        words.iter().rposition(|&it| it == "[")
    } else {
        words.iter().position(|&it| it == ":")
    };
    let name = words[..mark.unwrap_or(words.len())].iter().copied().rfind(|word| is_name(word));
    let mut lengths = words.windows(4).filter_map(|four| match *four {
        [name, "[", len, "]"] if is_c && is_name(name) => Some(len),
        [_, ";", len, "]"] | [_, ",", len, ">"] => Some(len),
        _ => None,
    });
    let has_rows = words.windows(2).any(|two| two == ["]", "["]);
    (name, lengths.next_back().filter(|len| is_number(len) && !has_rows))
}

impl<'a> Initialiser<'a> {
    /// An array of strings, or an empty one, is no rival to a table.
    fn may_hold_numbers(&self) -> bool {
        let first = self.inside.clone().next_of_code();
        first.is_some_and(|first| !first.starts_with(['"', '\'', ']', '}']))
    }

    pub fn values(self) -> Result<Values, Remark<'a>> {
        let next = self.after.clone().find(|token| !is_remark(token) && *token != ")");
        if let Some(more) = next.filter(|&it| !is_line_end(it) && it != ";" && it != ",") {
            return Err(Remark::new(more, "something is done to the values after their bracket"));
        }
        let values = self.read_values(next == Some(";") || self.open == "{")?;
        match self.declared_len {
            Some(len) if number::parse(false, len)? != values.0.len() as i64 => {
                let given = values.0.len();
                Err(Remark::new(len, format!("{len} values are declared, and {given} are given")))
            }
            _ => Ok(values),
        }
    }

    /// In Python `//` divides, and a statement ends with no `;`.
    fn read_values(&self, has_slash_comments: bool) -> Result<Values, Remark<'a>> {
        let (mut values, mut sign, mut wants_a_comma) = (Values::default(), None, false);
        for token in self.inside.clone().filter(|token| !is_line_end(token)) {
            let refuse = |cause: &str| Err(Remark::new(token, cause));
            match token {
                _ if token.starts_with("//") && (has_slash_comments || !wants_a_comma) => {}
                _ if token.starts_with("#[") || (token.starts_with('#') && self.open == "{") => {
                    return refuse("a directive among the values may leave some of them out");
                }
                _ if token.starts_with('#') => {}
                "(" | "[" | "{" => return refuse("a bracket is nested among the values"),
                ")" | "]" | "}" if sign.is_none() => break,
                "," if wants_a_comma => wants_a_comma = false,
                "," => return refuse("a value is missing here"),
                _ if wants_a_comma => {
                    return refuse("a comma should follow the value: a sum is not worked out");
                }
                _ if is_sign(token) && sign.is_none() => sign = Some(token),
                _ => {
                    values.push(sign.take(), token)?;
                    wants_a_comma = true;
                }
            }
        }
        Ok(values)
    }
}
