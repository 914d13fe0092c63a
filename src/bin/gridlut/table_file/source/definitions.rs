//! The type names and the constants that a file defines for itself.

use super::super::number::{Number, Radix, is_name, is_number};
use super::DEEPEST;
use super::declaration::{Declared, Dimension};
use super::quoted::character;
use crate::pack::Target;
use crate::tokens::{Language, Tokens, is_quoted};
use std::collections::{HashMap, HashSet};

/// A name that is defined in two ways, as under `#if`, has `None`.
pub struct Definitions<'a> {
    /// That of the file's numbers.
    pub radix: Radix,
    /// If the user has named one, it settles C's `int`.
    pub target: Option<Target>,
    types: HashMap<&'a str, Option<Declared<'a>>>,
    constants: HashMap<&'a str, Option<usize>>,
    /// The macros that stand for several values.
    lists: HashSet<&'a str>,
}

fn define<'a, T: PartialEq>(
    known: &mut HashMap<&'a str, Option<T>>,
    name: &'a str,
    meaning: Option<T>,
) {
    let differs = known.get(name).is_some_and(|earlier| *earlier != meaning);
    known.insert(name, meaning.filter(|_| !differs));
}

impl<'a> Definitions<'a> {
    pub fn new(radix: Radix, target: Option<Target>) -> Self {
        Self {
            radix,
            target,
            types: HashMap::new(),
            constants: HashMap::new(),
            lists: HashSet::new(),
        }
    }

    pub fn define_type(&mut self, name: &'a str, declared: Option<Declared<'a>>) {
        define(&mut self.types, name, declared);
    }

    pub fn define_constant(&mut self, name: &'a str, text: &'a str) {
        let value = self.dimension(text).len;
        define(&mut self.constants, name, value);
    }

    /// `text` follows the macro's name.
    pub fn define_macro(&mut self, name: &'a str, text: &'a str) {
        self.define_constant(name, text);
        let mut tokens = Tokens::new(Language::C, text);
        while let Some(token) = tokens.next() {
            if (token == "," && tokens.depth == 0) || self.is_a_list(token) {
                self.lists.insert(name);
            }
        }
    }

    pub fn is_a_list(&self, name: &str) -> bool {
        self.lists.contains(name)
    }

    /// `Some(None)` if the file defines it, but does not settle it.
    pub fn type_named(&self, name: &str) -> Option<Option<&Declared<'a>>> {
        self.types.get(name).map(Option::as_ref)
    }

    pub fn is_a_constant(&self, name: &str) -> bool {
        matches!(self.constants.get(name), Some(Some(_)))
    }

    /// Works out a length such as `2 * WIDTH + 1`, if it can be.
    pub fn dimension(&self, text: &'a str) -> Dimension<'a> {
        let mut tokens = Tokens::new(Language::C, text);
        Dimension {
            text: text.trim(),
            len: self.shifted(&mut tokens).filter(|_| tokens.next().is_none()),
        }
    }

    fn shifted(&self, tokens: &mut Tokens) -> Option<usize> {
        let value = self.sum(tokens)?;
        if !tokens.eat("<") {
            return Some(value);
        }
        let count = tokens.eat("<").then(|| self.sum(tokens))??;
        value.checked_mul(2_usize.checked_pow(count.try_into().ok()?)?)
    }

    fn sum(&self, tokens: &mut Tokens) -> Option<usize> {
        let mut sum = self.product(tokens)?;
        while matches!(tokens.peek(), "+" | "-") {
            let apply = if tokens.pull() == "+" { usize::checked_add } else { usize::checked_sub };
            sum = apply(sum, self.product(tokens)?)?;
        }
        Some(sum)
    }

    fn product(&self, tokens: &mut Tokens) -> Option<usize> {
        let mut product = self.factor(tokens)?;
        while matches!(tokens.peek(), "*" | "/") {
            let apply = if tokens.pull() == "*" { usize::checked_mul } else { usize::checked_div };
            product = apply(product, self.factor(tokens)?)?;
        }
        Some(product)
    }

    fn factor(&self, tokens: &mut Tokens) -> Option<usize> {
        match tokens.next()? {
            "(" if tokens.depth < DEEPEST => self.shifted(tokens).filter(|_| tokens.eat(")")),
            token if is_number(token) => {
                let number = Number::parse(token, self.radix).ok().filter(|it| !it.is_a_float())?;
                number.value.try_into().ok()
            }
            token if is_quoted(token) => character(token, Language::C)?.try_into().ok(),
            token if is_name(token) => *self.constants.get(token)?,
            _ => None,
        }
    }
}
