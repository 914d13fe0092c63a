//! What a look-up costs on each target.
//!
//! A graph is first counted, as so much of each kind of [`Work`]: by [`processor`], or by [`logic`]
//! for an FPGA. The counts are then multiplied by the target's table in `prices`. No layout knows
//! any price.

mod front;
mod logic;
mod prices;
mod processor;
mod scores;
mod target;
mod work;

pub use front::{Front, Tree};
pub use scores::{Aim, Scores};
pub use target::Target;
pub use work::{Count, Work};

use crate::pack::intern::{Interner, hash};
use crate::pack::ir::{Expr, Graph, Range, Shape, Type};
use alloc::{vec, vec::Vec};
use core::{cell::RefCell, ops::Add};

/// A size or a time is in hundredths.
pub const ONE: u64 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    /// Of a byte, or in logic of a LUT.
    pub size: u64,
    /// Of a cycle.
    pub time: u64,
    pub loads: usize,
}

impl Cost {
    pub fn of_data(bytes: usize) -> Self {
        Self { size: bytes as u64 * ONE, time: 0, loads: 0 }
    }

    /// To a whole byte or LUT.
    pub fn rounded_up(self) -> Self {
        Self { size: self.size.next_multiple_of(ONE), ..self }
    }

    /// In bytes, or in logic in LUTs.
    pub fn whole_size(self) -> usize {
        self.size.div_ceil(ONE) as usize
    }

    /// Nothing takes less than one.
    pub fn cycles(self) -> usize {
        ((self.time + ONE / 2) / ONE).max(1) as usize
    }

    /// What is left without `part`, and not below nothing.
    pub fn without(self, part: Self) -> Self {
        Self {
            size: self.size.saturating_sub(part.size),
            time: self.time.saturating_sub(part.time),
            loads: self.loads.saturating_sub(part.loads),
        }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            size: self.size + other.size,
            time: self.time + other.time,
            loads: self.loads + other.loads,
        }
    }
}

/// Prices expressions for one target.
pub struct Pricer {
    pub target: Target,
    /// By [`Count::slot`].
    prices: Vec<Cost>,
    remembered: RefCell<(Interner, Vec<Cost>)>,
}

impl Pricer {
    pub fn new(target: Target) -> Self {
        let mut prices = vec![Cost::default(); Count::SLOTS];
        for &(work, bits, size, time) in target.prices() {
            prices[Count { work, bits, times: 1 }.slot()] = Cost { size, time, loads: 0 };
        }
        Self { target, prices, remembered: RefCell::new((Interner::new(), Vec::new())) }
    }

    /// The work in `graph`. Only logic looks at the `data`, and counts no memory if there is none.
    fn count(&self, graph: &Graph, data: &[u8]) -> Vec<Count> {
        if self.target.is_logic() { logic::count(graph, data) } else { processor::count(graph) }
    }

    /// The work in a whole function: its frame and the tests of its index too.
    pub fn count_whole(
        &self,
        graph: &Graph,
        data: &[u8],
        shape: Shape,
        index: Option<Type>,
    ) -> Vec<Count> {
        let mut counts = self.count(graph, data);
        let results = graph.range(graph.result);
        let index_type = index.unwrap_or(Type::for_indices(&shape.ends()));
        for (limit, end) in shape.limits().into_iter().zip(shape.ends()) {
            let indices = if self.target.is_logic() && index.is_none() {
                Range::below(end)
            } else {
                index_type.range()
            };
            counts.extend((limit as i128 != 1 << indices.bits()).then(|| {
                match self.target.is_logic() {
                    true => Count::in_logic(Work::Guard, indices.bits()),
                    false => Count::once(Work::Guard, indices),
                }
            }));
        }
        counts.extend((!self.target.is_logic()).then(|| Count::once(Work::Frame, results)));
        counts
    }

    pub fn total(&self, counts: &[Count], loads: usize) -> Cost {
        let cost = |count: &Count| {
            let (Cost { size, time, .. }, times) =
                (self.prices[count.slot()], u64::from(count.times));
            Cost { size: size * times, time: time * times, loads: 0 }
        };
        counts.iter().map(cost).fold(Cost { size: 0, time: 0, loads }, Cost::add)
    }

    /// The cost of a piece of a look-up, whose index lies below `len`.
    pub fn price(&self, expr: &Expr, len: usize, data: &[u8]) -> Cost {
        let graph = Graph::new(expr, &[len], self.target.shifter());
        self.total(&self.count(&graph, data), graph.loads())
    }

    /// The cost of a piece that is much like any other with the same `traits`. It is worked out once.
    pub fn remember(&self, traits: &[i64], price: impl FnOnce() -> Cost) -> Cost {
        let key = hash(traits);
        let known = self.remembered.borrow().0.get(key);
        match known {
            Some(number) => self.remembered.borrow().1[number as usize],
            None => {
                let cost = price();
                let (numbers, costs) = &mut *self.remembered.borrow_mut();
                numbers.number(key);
                costs.push(cost);
                cost
            }
        }
    }
}

/// What the search knows of the ways to store one table. A way is made of a `T` and other ways.
pub trait Ways<T>: Clone {
    fn none() -> Self;

    /// Adds the ways that are `top`, which costs `own`, above any one way for each of `parts`.
    fn add(&mut self, own: Cost, top: impl FnOnce() -> T, parts: &[&Self]);
}
