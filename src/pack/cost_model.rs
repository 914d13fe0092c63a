//! What a look-up costs on one target: its counts of operations, times that target's fitted costs.

use super::cost::{Class, Cost, Count, UnitCost, count_gates, count_operations, logic, processor};
use super::intern::{Interner, hash};
use super::ir::{Expr, Graph, LookUp, Type};
use super::target::{Description, Fabric, Target};
use alloc::vec::Vec;
use core::{cell::RefCell, ops::Add};

/// The pieces of code whose costs are worked out once, for all that have the same traits.
#[derive(Clone, Copy)]
pub enum Piece {
    Line,
    Constant,
    Array,
    StandIn,
    Trie,
}

pub struct CostModel {
    pub target: &'static Description,
    remembered: RefCell<(Interner, Vec<Cost>)>,
}

impl CostModel {
    pub fn new(target: Target) -> Self {
        Self {
            target: target.description(),
            remembered: RefCell::new((Interner::new(), Vec::new())),
        }
    }

    /// Whether an array's cost depends on its contents, and not just on its bytes. Synthesis shares
    /// equal blocks by itself, and has no use for spare bits.
    pub fn looks_at_contents(&self) -> bool {
        matches!(self.target.fabric, Fabric::Logic(_))
    }

    /// Whether `look_up` has a memory so long that synthesis would need gigabytes.
    pub fn swamps_synthesis(&self, look_up: &LookUp) -> bool {
        self.looks_at_contents() && logic::excess_entries(&look_up.graph) > 0
    }

    /// The cost of a whole function, with its arrays. The time is for an index that is not hot.
    pub fn whole(&self, look_up: &LookUp, index: Option<Type>) -> Cost {
        let loads = Cost { loads: look_up.graph.loads(), ..Cost::default() };
        match self.target.fabric {
            Fabric::Processor(costs) => {
                let code = total(&count_operations(look_up, index), costs).rounded_up();
                code + loads + Cost::of_data(self.with_padding(look_up))
            }
            Fabric::Logic(costs) => total(&count_gates(look_up, index), costs).rounded_up() + loads,
        }
    }

    /// The size in bytes of the look-up's arrays as gcc lays them out: the last first, and each
    /// aligned by its size.
    fn with_padding(&self, look_up: &LookUp) -> usize {
        let place = |end: usize, bytes: usize| {
            let alignment = if bytes < 8 { 1 } else { 1 << bytes.ilog2() };
            end.next_multiple_of(self.target.array_alignment.min(alignment)) + bytes
        };
        look_up.arrays().iter().rev().map(|array| array.bytes()).fold(0, place)
    }

    /// The cost of an array of `bytes` bytes, with the padding that the next array is likely to
    /// need.
    pub fn of_an_array(&self, bytes: usize) -> Cost {
        let alignment = self.target.array_alignment;
        Cost::of_data(if bytes < alignment { bytes } else { bytes.next_multiple_of(alignment) })
    }

    /// The cost of a piece of a look-up, whose index lies below `end`. A processor's arrays are not
    /// counted.
    pub fn of(&self, expr: &Expr, end: i128) -> Cost {
        let graph = Graph::new(expr, &[end], self.target.shifter);
        let code = match self.target.fabric {
            Fabric::Processor(costs) => total(&processor::count(&graph), costs),
            // The surcharge steers the search, and is no part of the whole function's estimate.
            Fabric::Logic(costs) => {
                total(&logic::count(&graph), costs) + Cost::of_data(logic::excess_entries(&graph))
            }
        };
        Cost { loads: graph.loads(), ..code }
    }

    pub fn remember(&self, piece: Piece, traits: &[i64], cost: impl FnOnce() -> Cost) -> Cost {
        let key = hash(&[piece as i64, hash(traits) as i64]);
        let known = self.remembered.borrow().0.get(key);
        match known {
            Some(number) => self.remembered.borrow().1[number as usize],
            None => {
                let cost = cost();
                let (numbers, costs) = &mut *self.remembered.borrow_mut();
                numbers.number(key);
                costs.push(cost);
                cost
            }
        }
    }
}

fn total<C: Class, const WIDTHS: usize>(
    counts: &[Count<C>],
    costs: fn(C) -> [UnitCost; WIDTHS],
) -> Cost {
    let cost = |count: &Count<C>| {
        let ((size, time), times) = (costs(count.class)[count.width], u64::from(count.times));
        Cost { size: size * times, time: time * times, loads: 0 }
    };
    counts.iter().map(cost).fold(Cost::default(), Cost::add)
}
