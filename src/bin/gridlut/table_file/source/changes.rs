//! Looks for code that changes an array after it is declared.
//!
//! No reader can see every such change. This one follows the array's name, and any other name that
//! is made to stand for it, and has a note for a function that it cannot see into.

use super::super::{is_among, number::is_name};
use super::tokens::{Language, Tokens, is_line_end};
use crate::remark::{Remark, offset};
use crate::text;
use std::collections::HashSet;

const CHANGING_METHODS: &str = "append extend insert pop remove reverse sort clear byteswap fromlist frombytes \
    fromfile fill put resize itemset partition push swap swap_remove truncate rotate_left rotate_right \
    retain dedup drain split_off fill_with copy_within push_back pop_back emplace_back push_front erase assign";
const CHANGING_FUNCTIONS: &str =
    "shuffle heapify heappush heappop insort memset memcpy memmove qsort";
const READING_FUNCTIONS: &str = "len print sum min max enumerate zip sorted reversed list tuple bytes bytearray str \
    repr array sizeof pgm_read_byte pgm_read_word pgm_read_dword";
const ASSIGNMENTS: &str = "+= -= *= /= %= &= |= ^= @= <<= >>= **= //=";

/// `name` is the token that declares the array.
pub fn vet<'a>(
    language: Language,
    text: &'a str,
    name: &'a str,
    notes: &mut Vec<Remark<'a>>,
) -> Result<(), Remark<'a>> {
    let mut tokens = Tokens::new(language, text);
    let (mut names, mut passed) = (HashSet::from([name]), None);
    let mut before = [""; 2];
    while let Some(token) = tokens.next() {
        if names.contains(token) {
            let (place, declared) = (offset(text, token), offset(text, name));
            let usage = Usage {
                before,
                after: tokens.clone(),
                is_later: place > declared && token == name,
            };
            if place != declared && usage.changes_it() {
                return Err(Remark::new(
                    token,
                    format!("{} is changed here, after its values are given", text::quote(name)),
                )
                .remedy("have the program print the finished table, and pack that"));
            }
            let is_whole = place == declared || is_line_end(tokens.peek()) || tokens.peek() == ";";
            names.extend((before[1] == "=" && is_name(before[0]) && is_whole).then_some(before[0]));
            passed = passed.or((place != declared && usage.passes_it_on()).then_some(token));
        }
        before = [before[1], token];
    }
    notes.extend(
        passed.map(|at| {
            Remark::new(at, "note: if this call changes the array, the change is not seen")
        }),
    );
    Ok(())
}

/// One place where the array is named.
struct Usage<'a> {
    before: [&'a str; 2],
    after: Tokens<'a>,
    /// Whether it is the array's own name, and comes after the declaration.
    is_later: bool,
}

impl Usage<'_> {
    fn changes_it(&self) -> bool {
        let (mut after, mut is_whole) = (self.after.clone(), true);
        // An index is short. The bound keeps a hostile file from taking quadratic time.
        for _ in 0..200 {
            if after.depth == self.after.depth && after.peek() != "[" {
                break;
            }
            after.next();
            is_whole = false;
        }
        let rest = after.rest.trim_start_matches([' ', '\t']);
        let is_c = after.language == Language::C;
        let steps = |text: &str| is_c && (text.starts_with("++") || text.starts_with("--"));
        let is_stepped = !is_whole && (steps(rest) || steps(&self.before.concat()));
        let is_handed_over = match self.before {
            [_, "del"] | ["&", "mut"] => true,
            [function, "("] => is_whole && is_among(CHANGING_FUNCTIONS, function),
            _ => false,
        };
        let is_assigned = match after.pull() {
            "=" => !is_whole || self.is_rebound(),
            "." => is_a_changing_member(after.pull(), after.peek()),
            _ => ASSIGNMENTS.split(' ').any(|assignment| rest.starts_with(assignment)),
        };
        is_stepped || is_handed_over || is_assigned
    }

    /// Before an `=`: whether that is not a keyword argument, a field or another variable.
    fn is_rebound(&self) -> bool {
        let is_declared_anew = self.after.language == Language::C && is_name(self.before[1]);
        let is_an_argument = self.after.depth > 0 && is_among("( ,", self.before[1]);
        let is_through_a_pointer = self.before[1] == "*" && !is_name(self.before[0]);
        is_through_a_pointer
            || (self.is_later && !is_declared_anew && !is_an_argument && self.before[1] != ".")
    }

    fn passes_it_on(&self) -> bool {
        let is_an_argument = match self.before {
            [function, "("] => is_name(function) && !is_among(READING_FUNCTIONS, function),
            [_, previous] => previous == ",",
        };
        is_an_argument
            && is_among(", )", self.after.peek())
            && self.after.language != Language::Rust
    }
}

fn is_a_changing_member(member: &str, next: &str) -> bool {
    let is_of_a_family =
        member.starts_with("sort_") || member.ends_with("_mut") || member.ends_with("_from_slice");
    is_of_a_family || is_among(CHANGING_METHODS, member) || next == "="
}
