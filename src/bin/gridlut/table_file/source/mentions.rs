//! Holds an array that is not constant to one rule: each other mention of it plainly only reads it.
//!
//! No list of the ways to change an array could be whole, so this lists the ways to read one.

use super::super::{is_among, number::is_name, number::is_number};
use super::declaration::PRINT_IT;
use super::statements::Code;
use crate::tokens::{Language, is_line_end};
use crate::{diagnostic::Diagnostic, text};
use std::ptr;

/// The functions and macros of C that do not change an array that is passed to them.
const READ_IN_C: &str = "_countof countof ARRAY_SIZE size";
const READ_IN_RUST: &str = "print println format dbg assert_eq";
const READ_IN_PYTHON: &str = "len print sum min max any all str repr set bytes bytearray";
/// The functions of Python that do not change a list, but hand on its rows, which could then be
/// changed.
const READ_A_LIST: &str = "enumerate zip sorted reversed list tuple";
/// The functions and macros that do not change an entry that is passed to them. Any other may take
/// it by reference.
const READ_AN_ENTRY: &str = "assert abs min max constrain map putchar \
    printf fprintf sprintf snprintf print println format write assert_eq dbg delay delayMicroseconds \
    tone pinMode digitalWrite analogWrite shiftOut bitRead";
const READING_MEMBERS: &str = "size empty length len is_empty iter get first last contains to_vec \
    clone items keys values index count min max sum mean shape dtype tolist hex";
const ASSIGNMENTS: &str = "= += -= *= /= %= &= |= ^= @= <<= >>= **= //= := ++ --";
/// The operators beside which an entry is only read as a value.
const OPERATORS: &str = "+ - * / // % & | ^ ~ ! < > <= >= == != << >> && || ** as";

pub struct Array<'a> {
    /// The token that declares the array.
    pub name: &'a str,
    /// The number of subscripts that it takes to reach one value.
    pub depth: usize,
    /// Whether the values cannot change, and only the name can be given others, as with a tuple or
    /// Rust's `let`.
    pub is_immutable: bool,
    /// Whether the file may be C++.
    pub has_references: bool,
}

pub fn validate<'a>(
    language: Language,
    text: &'a str,
    array: &Array<'a>,
) -> Result<(), Diagnostic<'a>> {
    let code = Code::new(language, text);
    let is_harmless = |at: usize| {
        let mention = Mention { code: &code, array, at };
        match array.is_immutable {
            _ if ptr::eq(code.token(at), array.name) => {
                array.is_immutable || !mention.has_an_alias()
            }
            true => !mention.is_rebound(),
            false => mention.is_a_keyword_argument() || mention.only_reads(),
        }
    };
    let Some(at) = code.places_of(array.name).find(|&at| !is_harmless(at)) else { return Ok(()) };
    let constant = match language {
        Language::Python => "make it const, which in Python is a tuple that is assigned once",
        _ => "make it const",
    };
    Err(Diagnostic::new(code.token(at), format!("{} may be changed here", text::quote(array.name)))
        .remedy(format!("{constant}; or {PRINT_IT}")))
}

struct Mention<'a, 'b> {
    code: &'b Code<'a>,
    array: &'b Array<'a>,
    at: usize,
}

/// The tokens from `start` up to `end`.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
}

impl Mention<'_, '_> {
    fn is(&self, language: Language) -> bool {
        self.code.language == language
    }

    /// Whether the declaration gives the array a second name, as in `U = T = [1, 2]`.
    fn has_an_alias(&self) -> bool {
        self.code.before(self.at, 1) == "="
    }

    fn is_a_keyword_argument(&self) -> bool {
        self.is(Language::Python)
            && self.code.token(self.at + 1) == "="
            && self.code.parent(self.at).is_some()
    }

    fn is_rebound(&self) -> bool {
        let span = Span { start: self.at, end: self.at + 1 };
        let is_bound_anew = is_among("let mut del for as", self.code.before(self.at, 1));
        !self.is_a_keyword_argument() && (is_bound_anew || self.is_a_target(span))
    }

    fn only_reads(&self) -> bool {
        let code = self.code;
        let (mut span, mut subscripts) = (Span { start: self.at, end: self.at + 1 }, 0);
        while is_among(". -> ::", code.before(span.start, 1)) && span.start >= 2 {
            span.start -= 2;
        }
        while code.token(span.end) == "[" {
            let close = code.partner(span.end);
            subscripts += self.indices_in(span.end, close);
            span.end = close + 1;
        }
        if self.is_measured(span) {
            return true;
        } else if subscripts < self.array.depth {
            return self.reads_a_part(span, self.array.depth - subscripts);
        }
        // A field of a struct is an entry like any other.
        while code.token(span.end) == "." && !is_among("( [", code.token(span.end + 2)) {
            span.end += 2;
        }
        self.reads_an_entry(span)
    }

    /// How many dimensions the subscript between these brackets takes away. A slice takes none.
    fn indices_in(&self, open: usize, close: usize) -> usize {
        let inside = || self.code.children(open, close);
        let is_a_slice = |token: &str| token == ":" || token.contains("..");
        match self.code.language {
            Language::C => 1,
            Language::Python if inside().any(|token| token == ":") => 0,
            Language::Python => 1 + inside().filter(|&token| token == ",").count(),
            Language::Rust => usize::from(!inside().any(is_a_slice)),
        }
    }

    /// Whether only the size of `span` is asked for, or it stands in a read of flash.
    fn is_measured(&self, span: Span) -> bool {
        let code = self.code;
        let callee = code.parent(span.start).map_or("", |open| code.before(open, 1));
        let is_sized = code.before(span.start, 1) == "sizeof"
            || [code.before(span.start, 2), code.before(span.start, 1)] == ["sizeof", "*"];
        self.is(Language::C) && (is_sized || callee == "sizeof" || callee.starts_with("pgm_read_"))
    }

    /// Whether this mention only reads `span`, which is the array or a row of it, and has `depth`
    /// dimensions.
    fn reads_a_part(&self, span: Span, depth: usize) -> bool {
        let code = self.code;
        let (before, after) = (code.before(span.start, 1), code.token(span.end));
        let is_an_argument = is_among("( ,", before) && is_among(", )", after);
        let callee = code.parent(span.start).map_or("", |open| code.callee(open));
        let hands_on_no_rows = depth == 1 || self.is(Language::Rust);
        match (before, after) {
            (_, ".") => is_among(READING_MEMBERS, code.token(span.end + 1)),
            _ if is_an_argument => match code.language {
                Language::C => is_among(READ_IN_C, callee),
                Language::Rust => is_among(READ_IN_RUST, callee),
                Language::Python => {
                    is_among(READ_IN_PYTHON, callee)
                        || (depth == 1 && is_among(READ_A_LIST, callee))
                }
            },
            ("&", _) => self.is(Language::Rust),
            ("in", _) => hands_on_no_rows,
            (":", ")") if self.is(Language::C) => {
                let is_a_loop = callee == "for" && !code.binds_a_reference(span.start);
                is_a_loop
                    && (hands_on_no_rows || code.statement(span.start).any(|it| it == "const"))
            }
            _ => is_among("== !=", before) || is_among("== !=", after),
        }
    }

    /// Whether this mention only reads the entry at `span`. The span is widened until it is plain
    /// what becomes of the entry.
    fn reads_an_entry(&self, mut span: Span) -> bool {
        let code = self.code;
        loop {
            let (before, after) = (code.before(span.start, 1), code.token(span.end));
            let is_assigned = is_among(ASSIGNMENTS, after) || is_among("++ -- del mut for", before);
            if is_assigned || is_among(". -> [ (", after) || self.is_an_address(span) {
                return false;
            } else if before == ">>" && self.is(Language::C) {
                // `>>` may read a stream into the entry, unless its result is assigned or returned.
                return code.before(span.start, 3) == "=" || code.before(span.start, 3) == "return";
            } else if is_among(OPERATORS, before) || is_among(OPERATORS, after) || after == "?" {
                return true;
            }
            let Some(open) = code.parent(span.start).filter(|&open| code.token(open) != "{") else {
                return !self.is_a_target(span) && !self.is_bound_by_reference(span);
            };
            match (code.token(open), code.callee(open)) {
                (_, "") => span = Span { start: open, end: code.partner(open) + 1 },
                ("[", _) => return true,
                (_, "for" | "if" | "while" | "switch") => {
                    return !code.binds_a_reference(span.start);
                }
                (_, callee) => return self.takes_a_value(callee, open),
            }
        }
    }

    /// Whether a `&` before `span` takes its address, and does not stand between two values.
    fn is_an_address(&self, span: Span) -> bool {
        let left = self.code.before(span.start, 2);
        let is_a_value = (is_name(left) && left != "return") || is_number(left) || left == "]";
        self.is(Language::C) && self.code.before(span.start, 1) == "&" && !is_a_value
    }

    /// Whether `span` is among what Python assigns to, as in `T[0], T[1] = 1, 2`.
    fn is_a_target(&self, span: Span) -> bool {
        let code = self.code;
        let ends = |token: &&str| is_line_end(token) || is_among("; : { }", token);
        let mut rest = code.siblings_from(span.end).take_while(|token| !ends(token));
        let is_deleted = code.statement(span.start).any(|token| token == "del");
        let is_assigned = match self.is(Language::Python) && code.parent(span.start).is_none() {
            true => rest.any(|token| is_among(ASSIGNMENTS, token)),
            false => rest.next().is_some_and(|token| is_among(ASSIGNMENTS, token)),
        };
        is_deleted || is_assigned
    }

    fn is_bound_by_reference(&self, span: Span) -> bool {
        let code = self.code;
        let is_returned = code.statement(span.start).any(|token| token == "return");
        // What a macro stands for may be assigned to, wherever it is used.
        code.is_in_a_macro(span.start) && !code.statement(span.start).any(|token| token == "=")
            || self.array.has_references
                && (code.binds_a_reference(span.start)
                    || (is_returned && code.may_return_a_reference(span.start)))
    }

    fn takes_a_value(&self, callee: &str, open: usize) -> bool {
        let is_a_macro = match self.code.language {
            Language::C => !callee.contains(char::is_lowercase) || self.code.defines(callee),
            Language::Rust => self.code.before(open, 1) == "!",
            Language::Python => false,
        };
        let is_known = is_among(READ_AN_ENTRY, callee) && !self.code.defines(callee);
        is_known || !(is_a_macro || self.array.has_references)
    }
}
