//! The first steps for a table of keys. Each leaves dense parts, which are searched like any others.

mod bitmap;
mod fill;
mod hash;
mod pilots;

use super::ir::{Expr, Otherwise};
use super::layout::steps::Steps;
use super::specification::Specification;
use super::tuning::LONGEST_SPARSE_RUN;
use super::{Absent, Table};
use alloc::{rc::Rc, vec, vec::Vec};

/// What those steps know of the table, besides its values.
pub struct Keys {
    /// Rising.
    all: Vec<u64>,
    /// What an index with no entry must give, unless that may be anything.
    default: Option<Otherwise>,
    /// Whether a negative value stands for a `u64`.
    is_wrapped: bool,
}

/// The keys as indices into a table that is not too long.
#[derive(Clone, Copy)]
struct Window {
    /// What is taken from each index. Unless it is 0, it is no key, and stands for every index below it.
    start: u64,
    len: usize,
}

impl Keys {
    pub fn of(specification: &Specification) -> Option<Rc<Self>> {
        let table = specification.table;
        let default = (table.absent != Absent::Any).then(|| specification.otherwise());
        Some(Rc::new(Self {
            all: table.keys.clone()?,
            default,
            is_wrapped: specification.is_wrapped(),
        }))
    }

    /// Steps that make one dense table of them.
    pub fn dense_steps(self: &Rc<Self>) -> Vec<Steps> {
        vec![fill::propose(self)]
    }

    /// Steps that store only the values that are there, by kind.
    pub fn sparse_steps(self: &Rc<Self>) -> Vec<Steps> {
        // The bitmap goes first, since finding one hash can use up a quick search.
        vec![bitmap::propose(self), hash::propose(self)]
    }

    /// That of their dense table, or 0 if they lie too far apart for one.
    pub fn window_len(&self) -> usize {
        self.window().map_or(0, |window| window.len)
    }

    /// Whether a bitmap or a hash may pay. Keys that come in long runs are best left to a trie.
    pub fn are_sparse(&self) -> bool {
        let runs = 1 + self.all.windows(2).filter(|pair| pair[0] + 1 < pair[1]).count();
        self.window().is_none() || self.all.len() < LONGEST_SPARSE_RUN * runs
    }

    fn window(&self) -> Option<Window> {
        let (first, last) = (self.all[0], self.all[self.all.len() - 1]);
        let fits = |&start: &u64| last - start < Table::MAX_ENTRIES as u64;
        let start = [0, first.saturating_sub(1)].into_iter().find(fits)?;
        Some(Window { start, len: (last - start) as usize + 1 })
    }

    /// What `value`, as it is stored, stands for.
    fn meaning(&self, value: Expr) -> Expr {
        if self.is_wrapped { value & u64::MAX } else { value }
    }
}

impl Window {
    fn place(self, index: &Expr) -> Expr {
        match self.start {
            0 => index.clone(),
            start => (index.max(start) - start)
                .named("place")
                .explained("The keys lie close together.", index),
        }
    }
}

impl Otherwise {
    fn for_index(self, index: &Expr) -> Expr {
        if let Self::Value(value) = self { value.into() } else { index.clone() }
    }
}
