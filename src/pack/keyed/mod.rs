//! The first steps for keys that make no ordinary list: they lie too far out, or the indices between
//! them may give anything. Each step leaves lists as its parts, which are searched like any others.

mod fill;

use super::ir::{Expr, Otherwise};
use super::layout::steps::Steps;
use super::layout::steps::sparse::{Keys, Others, Source, are_scattered, bitmap, hash};
use super::specification::Specification;
use super::{Absent, Table};
use alloc::{rc::Rc, vec, vec::Vec};

pub struct Keyed {
    keys: Rc<Keys>,
    /// The stretch of indices that holds the keys. It is `None` if they lie too far apart for any
    /// table.
    window: Option<Window>,
}

/// The keys as indices into a table that is not too long.
#[derive(Clone, Copy)]
struct Window {
    /// What is subtracted from each index. Unless it is 0, it is not a key, and stands for every
    /// index below it.
    start: u64,
    len: usize,
}

impl Keyed {
    pub fn of(specification: &Specification) -> Option<Self> {
        let table = specification.table;
        let others = match specification.otherwise() {
            _ if table.absent == Absent::Any => Others::Anything,
            Otherwise::Value(value) => Others::Value(value),
            Otherwise::Index => Others::Index(0),
        };
        let (indices, values) = (table.keys.clone()?, table.values.clone());
        let window = Window::of(&indices);
        let keys =
            Rc::new(Keys { indices, values, others, signedness: specification.signedness() });
        Some(Self { keys, window })
    }

    /// The length of the keys' dense table, if they can have one.
    pub fn window_len(&self) -> Option<usize> {
        self.window.map(|window| window.len)
    }

    /// Steps that make one dense table of the keys.
    pub fn dense_steps(&self) -> Vec<Steps> {
        vec![self.window.map_or(Steps::new(), |window| fill::propose(&self.keys, window))]
    }

    /// Whether to try the sparse steps on the keys themselves. Where a dense table has a default, the
    /// search finds those steps for that table.
    pub fn need_sparse_steps(&self) -> bool {
        self.window.is_none()
            || (self.keys.others == Others::Anything && are_scattered(&self.keys.indices))
    }

    /// Steps that store only the values that are there, by kind.
    pub fn sparse_steps(&self) -> Vec<Steps> {
        let (source, keys) = (Source::Given(self.keys.clone()), &self.keys.indices);
        let from_zero = self.window.filter(|window| window.start == 0);
        let bitmaps =
            from_zero.map_or(Steps::new(), |window| bitmap::propose(&source, keys, window.len));
        // The bitmap goes first, since finding one hash can use up a quick search.
        vec![bitmaps, hash::propose(&source, keys)]
    }
}

impl Window {
    fn of(keys: &[u64]) -> Option<Self> {
        let (first, last) = (keys[0], keys[keys.len() - 1]);
        let fits = |&start: &u64| last - start < Table::MAX_ENTRIES as u64;
        let start = [0, first.saturating_sub(1)].into_iter().find(fits)?;
        Some(Self { start, len: (last - start) as usize + 1 })
    }

    fn place(self, index: &Expr) -> Expr {
        match self.start {
            0 => index.clone(),
            start => (index.max(start) - start)
                .named("place")
                .explained("The keys lie close together.", index),
        }
    }
}
