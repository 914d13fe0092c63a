//! The type names and the constants that a file defines for itself.

use super::super::number::{Number, Radix, is_name, is_number};
use super::DEEPEST;
use super::branches::{Branch, Branches};
use super::declaration::{Declared, Dimension};
use super::quoted::character;
use crate::pack::Target;
use crate::pack::internals::{CWidths, c_widths};
use crate::tokens::{Language, Tokens, is_quoted};
use std::collections::{HashMap, HashSet};

/// The types, macros and constants that a file defines. Each name that is passed to a method must
/// be a slice of the file, since a name's meaning depends on its place.
pub struct Definitions<'a> {
    /// The radix of the file's numbers.
    pub radix: Radix,
    /// The widths of C's `int` and the like, as far as the user's `--target` settles them.
    pub c_widths: CWidths,
    pub branches: Branches<'a>,
    types: Namespace<'a, Declared<'a>>,
    constants: Namespace<'a, usize>,
    /// The macros that stand for several values.
    lists: HashSet<&'a str>,
    /// The names of enumerations.
    pub enumerations: HashSet<&'a str>,
}

struct Namespace<'a, T>(HashMap<&'a str, Definition<'a, T>>);

struct Definition<'a, T> {
    /// What the name means. It is `None` if that is not understood, or if the name is defined in
    /// two ways.
    meaning: Option<T>,
    /// The branch of an `#if` in which the definition stands. Outside that branch, the name may
    /// mean anything.
    branch: Option<Branch<'a>>,
}

impl<'a, T: PartialEq> Namespace<'a, T> {
    fn define(&mut self, name: &'a str, meaning: Option<T>, branch: Option<Branch<'a>>) {
        match self.0.get_mut(name) {
            // Each branch of an `#if` may have its own definition.
            Some(earlier) if branch.is_none() || earlier.holds_at(name) => {
                if earlier.meaning != meaning {
                    *earlier = Definition { meaning: None, branch: None };
                } else if branch.is_none() {
                    earlier.branch = None;
                }
            }
            _ => drop(self.0.insert(name, Definition { meaning, branch })),
        }
    }

    /// What `name` means at its place. It is `Some(None)` if the file defines the name, but does
    /// not settle its meaning there.
    fn get(&self, name: &str) -> Option<Option<&T>> {
        self.0.get(name).map(|it| it.meaning.as_ref().filter(|_| it.holds_at(name)))
    }
}

impl<T> Definition<'_, T> {
    fn holds_at(&self, token: &str) -> bool {
        self.branch.is_none_or(|branch| branch.contains(token))
    }
}

impl<'a> Definitions<'a> {
    pub fn new(radix: Radix, target: Option<Target>) -> Self {
        Self {
            radix,
            c_widths: c_widths(target),
            branches: Branches::default(),
            types: Namespace(HashMap::new()),
            constants: Namespace(HashMap::new()),
            lists: HashSet::new(),
            enumerations: HashSet::new(),
        }
    }

    pub fn define_type(&mut self, name: &'a str, declared: Option<Declared<'a>>) {
        self.types.define(name, declared, self.branches.around(name));
    }

    /// Gives a `typedef` that came before its struct's body the members of that `record`.
    pub fn complete_type(&mut self, name: &str, tag: &str, record: &Declared<'a>) {
        if let Some(earlier) =
            self.types.0.get_mut(name).filter(|it| it.holds_at(tag) && it.meaning.is_some())
        {
            *earlier =
                Definition { meaning: Some(record.clone()), branch: self.branches.around(tag) };
        }
    }

    pub fn define_constant(&mut self, name: &'a str, text: &'a str) {
        self.constants.define(name, self.dimension(text).len, self.branches.around(name));
    }

    /// Records a `#define`. `text` is what follows the macro's name.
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

    /// The type that is called `name`. It is `Some(None)` if the file defines the name, but does
    /// not settle it.
    pub fn type_named(&self, name: &str) -> Option<Option<&Declared<'a>>> {
        self.types.get(name)
    }

    /// The directive under which the type `name` is defined, if there is one.
    pub fn condition_on(&self, name: &str) -> Option<&'a str> {
        Some(self.types.0.get(name)?.branch?.directive)
    }

    /// Whether `name` stands for a number, under some `#if` at least.
    pub fn is_a_constant(&self, name: &str) -> bool {
        self.constants.0.get(name).is_some_and(|it| it.meaning.is_some())
    }

    /// Works out a length such as `2 * WIDTH + 1`, if the file settles it.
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
            token if is_name(token) => self.constants.get(token)?.copied(),
            _ => None,
        }
    }
}
