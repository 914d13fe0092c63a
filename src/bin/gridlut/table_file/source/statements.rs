//! A file's tokens with their brackets matched, so that what lies around one of them can be asked.

use super::super::{is_among, number::is_name};
use crate::diagnostic::offset;
use crate::tokens::conditions;
use crate::tokens::{Language, Tokens, is_line_end};
use std::collections::HashSet;

/// The operators of more than one character, the longest first.
const OPERATORS: &str =
    "<<= >>= **= //= += -= *= /= %= &= |= ^= @= := ++ -- -> << >> <= >= != && || ** //";
/// The words that a bracket may follow without making a call.
const KEYWORDS: &str = "return else in not and or del yield do case for if while";
/// The most tokens that one question looks at. This keeps a file of many mentions from taking
/// quadratic time.
const REACH: usize = 1000;

pub struct Code<'a> {
    pub language: Language,
    tokens: Vec<&'a str>,
    /// For each token, the bracket that it is in.
    parents: Vec<Option<usize>>,
    /// For each bracket, the other of its pair.
    partners: Vec<usize>,
    /// The position from which the tokens are the bodies of C's macros, each as a statement.
    first_macro: usize,
    macro_names: HashSet<&'a str>,
}

impl<'a> Code<'a> {
    pub fn new(language: Language, text: &'a str) -> Self {
        let mut code = Self {
            language,
            tokens: Vec::new(),
            parents: Vec::new(),
            partners: Vec::new(),
            first_macro: 0,
            macro_names: HashSet::new(),
        };
        let mut definitions = Vec::new();
        code.push_all(text, &mut definitions);
        code.first_macro = code.tokens.len();
        for definition in definitions {
            let mut tokens = Tokens::new(language, definition);
            code.macro_names.insert(tokens.pull());
            if let Some(open) = tokens.rest.starts_with('(').then(|| tokens.pull()) {
                let _ = tokens.close(open);
            }
            code.push(";", None);
            code.push_all(tokens.rest, &mut Vec::new());
        }
        code
    }

    /// Appends the tokens of `text`. The body of each `#define` goes to `definitions`.
    fn push_all(&mut self, text: &'a str, definitions: &mut Vec<&'a str>) {
        let (mut tokens, mut open) = (Tokens::new(self.language, text), Vec::new());
        while let Some(mut token) = tokens.next() {
            if token.starts_with('#') {
                let (keyword, rest) = conditions::parts(token);
                definitions.extend((keyword == "define").then_some(rest));
                continue;
            } else if token.len() == 1 && token != "," {
                let from_here = &text[offset(text, token)..];
                let operator = OPERATORS.split(' ').find(|it| from_here.starts_with(it));
                (token, tokens.rest) = from_here.split_at(operator.map_or(1, str::len));
            }
            let (at, closed) = (self.tokens.len(), is_among(") ] }", token).then(|| open.pop()));
            self.push(token, open.last().copied());
            if let Some(Some(other)) = closed {
                (self.partners[at], self.partners[other]) = (other, at);
            }
            open.extend(is_among("( [ {", token).then_some(at));
        }
    }

    fn push(&mut self, token: &'a str, parent: Option<usize>) {
        self.partners.push(self.tokens.len());
        self.tokens.push(token);
        self.parents.push(parent);
    }

    pub fn places_of(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(move |&at| self.tokens[at] == name)
    }

    /// The token at `at`, which is empty past the end.
    pub fn token(&self, at: usize) -> &'a str {
        self.tokens.get(at).copied().unwrap_or_default()
    }

    pub fn before(&self, at: usize, distance: usize) -> &'a str {
        at.checked_sub(distance).map_or("", |at| self.token(at))
    }

    pub fn parent(&self, at: usize) -> Option<usize> {
        self.parents[at]
    }

    /// The position of the bracket that pairs with the token at `at`. Any token but a matched
    /// bracket is its own partner.
    pub fn partner(&self, at: usize) -> usize {
        self.partners[at]
    }

    /// The tokens from `at` on, without what is inside their brackets.
    pub fn siblings_from(&self, at: usize) -> impl Iterator<Item = &'a str> {
        self.places_from(at).map(|at| self.tokens[at])
    }

    /// The tokens between the brackets at `open` and `close`, without what is inside their own
    /// brackets.
    pub fn children(&self, open: usize, close: usize) -> impl Iterator<Item = &'a str> {
        self.places_from(open + 1).take_while(move |&at| at < close).map(|at| self.tokens[at])
    }

    fn places_from(&self, at: usize) -> impl Iterator<Item = usize> {
        let within = |at: usize| (at < self.tokens.len()).then_some(at);
        std::iter::successors(within(at), move |&at| within(self.partners[at].max(at) + 1))
            .take(REACH)
    }

    /// The tokens before `at` in its statement, the nearest first.
    pub fn statement(&self, at: usize) -> impl Iterator<Item = &'a str> {
        let is_an_initialiser =
            move |brace: usize| brace + 1 == at && is_name(self.before(brace, 1));
        let goes_on = move |&place: &usize| match self.tokens[place] {
            "{" => is_an_initialiser(place),
            token => !is_line_end(token) && token != ";" && token != "}",
        };
        (0..at).rev().take(REACH).take_while(goes_on).map(|place| self.tokens[place])
    }

    /// What is called, or indexed, with the bracket at `open`. It is empty if nothing is.
    pub fn callee(&self, open: usize) -> &'a str {
        let is_a_macro = self.language == Language::Rust && self.before(open, 1) == "!";
        match self.before(open, 1 + usize::from(is_a_macro)) {
            word @ ("for" | "if" | "while") if self.language == Language::C => word,
            word if is_among(KEYWORDS, word) => "",
            word if is_name(word) || is_among("] >", word) => word,
            // A cast makes a value, and a call through a pointer may do anything.
            ")" if !is_among("if while for", self.before(self.partner(open - 1), 1)) => ")",
            _ => "",
        }
    }

    /// Whether the statement declares a C++ reference through which what is at `at` could be changed.
    pub fn binds_a_reference(&self, at: usize) -> bool {
        let before: Vec<&str> = self.statement(at).collect();
        let declares =
            |three: &[&str]| is_among("= : { ] ,", three[0]) && is_among("& &&", three[2]);
        let is_constant = |from: usize| {
            let mut words = before[from..].iter().take_while(|token| !is_among("( ,", token));
            words.any(|&token| token == "const")
        };
        let is_declared = |(n, three): (usize, &[&str])| declares(three) && !is_constant(n + 2);
        before.windows(3).enumerate().any(is_declared)
            || before.contains(&"decltype")
            || before.windows(2).any(|two| two[0] == "[" && is_among("& &&", two[1]))
    }

    /// Whether some block around `at` is headed by a `&`, as a function that returns a reference is.
    pub fn may_return_a_reference(&self, at: usize) -> bool {
        let mut blocks =
            std::iter::successors(self.parent(at), |&open| self.parent(open)).take(REACH);
        blocks.any(|open| {
            let heading =
                (0..open).rev().take(REACH).filter(|&at| self.parent(at) == self.parent(open));
            let mut heading =
                heading.map(|at| self.tokens[at]).take_while(|it| !is_among("; }", it));
            heading.any(|token| is_among("& && decltype", token))
        })
    }

    pub fn is_in_a_macro(&self, at: usize) -> bool {
        at >= self.first_macro
    }

    pub fn defines(&self, name: &str) -> bool {
        self.macro_names.contains(name)
    }
}
