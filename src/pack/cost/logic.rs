//! Counts the gates that synthesis makes of a graph. Shifts and masks by constants are only wires.

use super::{Count, classes};
use crate::pack::intern::Interner;
use crate::pack::ir::{Array, Form, Graph, Id, Loads, LookUp, Op, Range, Type};
use alloc::vec::Vec;

classes! {
    /// The kinds of logic that a module is built from. Each is counted once for every bit.
    Gate {
        /// A test of an index.
        Guard,
        Add,
        AddConstant,
        Logic,
        /// A comparison, and a choice by it.
        Choose,
        Multiply,
        /// A product with a constant.
        Scale,
        VariableShift,
        /// One bit of 16 consecutive entries of a memory, counted only if no other 16 have the same
        /// pattern.
        MemoryLeaf,
        /// A choice between two parts of a memory.
        MemoryFork,
        /// A choice between two parts of a memory, one of which is constant.
        MemoryGate,
    }
}

/// The number of entries of which one 4-input LUT holds a bit.
const LEAF: usize = 16;
/// The most entries that a memory may have. yosys needs some kilobytes for each, however few LUTs
/// the memory comes to.
const LONGEST_MEMORY: usize = 1 << 16;

fn gates(class: Gate, times: u32) -> Count<Gate> {
    Count { class, width: 0, times }
}

/// The logic of a whole module, including its hot array and the tests of its index.
pub fn count_whole(look_up: &LookUp, index: Option<Type>) -> Vec<Count<Gate>> {
    let mut counts = count(&look_up.graph);
    for (limit, end) in look_up.shape.limits().into_iter().zip(look_up.shape.ends()) {
        let bits = index.map_or(Range { min: 0, max: end - 1 }, Type::range).bits();
        counts.extend((limit != 1 << bits).then(|| gates(Gate::Guard, bits)));
    }
    if let Some(hot) = &look_up.hot {
        counts.extend(memory(hot));
        counts.push(gates(Gate::Choose, hot.range.bits()));
    }
    counts
}

/// The logic of one graph. An array that only stands in for a part that is counted elsewhere is
/// left out.
pub fn count(graph: &Graph) -> Vec<Count<Gate>> {
    let bits = |id| graph.range(id).bits();
    let mut counts = Vec::new();
    for (id, form) in graph.in_use(Loads::Entries) {
        let (class, times) = match form {
            Form::Entry { array, .. } if !array.elements.is_empty() => {
                counts.extend(memory(&array));
                continue;
            }
            Form::If(_, _) | Form::Binary(Op::Min | Op::Max, ..) => (Gate::Choose, bits(id)),
            Form::Binary(op, a, b) => match (op, graph.constant(b)) {
                (Op::Add | Op::Sub, Some(constant)) => {
                    (Gate::AddConstant, bits(id).saturating_sub(constant.trailing_zeros()))
                }
                (Op::Add | Op::Sub, None) => (Gate::Add, bits(id)),
                (Op::Mul | Op::WrappingMul32 | Op::WrappingMul64, Some(factor)) => {
                    (Gate::Scale, (factor.abs().count_ones() - 1) * bits(a))
                }
                (Op::Mul, None) => (Gate::Multiply, partial_products(graph, id, a, b)),
                (Op::Shl | Op::Shr, None) => {
                    (Gate::VariableShift, bits(a).min(1 << bits(b).min(6)))
                }
                (Op::Xor, None) => (Gate::Logic, bits(a).min(bits(b))),
                _ => continue,
            },
            _ => continue,
        };
        counts.push(gates(class, times));
    }
    counts
}

/// The number of entries by which the graph's memories are too long to synthesise.
pub fn excess_entries(graph: &Graph) -> usize {
    let excess = |(_, form)| match form {
        Form::Entry { array, .. } if !array.elements.is_empty() => {
            array.len.saturating_sub(LONGEST_MEMORY)
        }
        _ => 0,
    };
    graph.in_use(Loads::Entries).into_iter().map(excess).sum()
}

/// The number of partial products: one for each pair of bits that reaches the product. A sign is
/// extended to the product's width.
fn partial_products(graph: &Graph, product: Id, a: Id, b: Id) -> u32 {
    let width = graph.range(product).bits();
    let [a, b] =
        [a, b].map(|id| graph.range(id)).map(|it| if it.is_signed() { width } else { it.bits() });
    (0..a.min(width)).map(|bit| b.min(width - bit)).sum()
}

/// The logic of one memory. Each bit of it is a tree of choices, in which synthesis builds equal
/// branches once.
fn memory(array: &Array) -> [Count<Gate>; 3] {
    let entries: Vec<u64> = (0..array.len).map(|index| array.bits_at(index)).collect();
    let (mut leaves, mut forks, mut gated) = (Interner::new(), Interner::new(), 0);
    let is_constant = |branch: u32| branch == 0 || branch == 0xFFFF;
    for bit in 0..array.range.bits() {
        // A branch is numbered by a leaf's 16 bits, or else by 2^16 plus the number of a fork.
        let leaf = |some: &[u64]| {
            (0..LEAF).fold(0, |all, n| (all << 1) | ((some[n % some.len()] >> bit) & 1) as u32)
        };
        let mut branches: Vec<u32> = entries.chunks(LEAF).map(leaf).collect();
        for &branch in branches.iter().filter(|&&branch| !is_constant(branch)) {
            leaves.number(branch.min(branch ^ 0xFFFF).into());
        }
        for level in 0..array.len.div_ceil(LEAF).next_power_of_two().ilog2() {
            let fork = |pair: &[u32]| match *pair {
                [a, b] if a != b => {
                    let known = forks.len();
                    let number = forks
                        .number((u64::from(level) << 56) | (u64::from(a) << 28) | u64::from(b));
                    gated += u32::from(forks.len() > known && (is_constant(a) || is_constant(b)));
                    (1 << 16) + number
                }
                _ => pair[0],
            };
            branches = branches.chunks(2).map(fork).collect();
        }
    }
    [
        gates(Gate::MemoryLeaf, leaves.len() as u32),
        gates(Gate::MemoryFork, forks.len() as u32 - gated),
        gates(Gate::MemoryGate, gated),
    ]
}
