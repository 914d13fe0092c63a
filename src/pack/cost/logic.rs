//! Counts the work that synthesis makes of a graph. Shifts and masks by constants are only wires.

use super::work::{Count, Work};
use crate::pack::intern::Interner;
use crate::pack::ir::{Array, Form, Graph, Id, Loads, Op};
use alloc::vec::Vec;

/// The entries that one 4-input LUT holds a bit of.
const LEAF: usize = 16;

pub fn count(graph: &Graph, data: &[u8]) -> Vec<Count> {
    let bits = |id| graph.range(id).bits();
    let mut counts = Vec::new();
    for (id, form) in graph.in_use(Loads::Entries) {
        let (work, times) = match form {
            Form::Entry { array, .. } if !data.is_empty() => {
                counts.extend(memory(&array, data));
                continue;
            }
            Form::IfLess(_) | Form::Binary(Op::Min | Op::Max, ..) => (Work::Choose, bits(id)),
            Form::Binary(op, a, b) => match (op, graph.constant(b)) {
                (Op::Add | Op::Sub, Some(constant)) => {
                    (Work::AddConstant, bits(id).saturating_sub(constant.trailing_zeros()))
                }
                (Op::Add | Op::Sub, None) => (Work::Add, bits(id)),
                (Op::Mul, Some(factor)) => (Work::Scale, (factor.abs().count_ones() - 1) * bits(a)),
                (Op::Mul, None) => (Work::Multiply, partial_products(graph, id, a, b)),
                (Op::Shl | Op::Shr, None) => {
                    (Work::VariableShift, bits(a).min(1 << bits(b).min(6)))
                }
                (Op::Xor, None) => (Work::Logic, bits(a).min(bits(b))),
                _ => continue,
            },
            _ => continue,
        };
        counts.push(Count::in_logic(work, times));
    }
    counts
}

/// One for each pair of bits that reaches the product. A sign is extended to the product's width.
fn partial_products(graph: &Graph, product: Id, a: Id, b: Id) -> u32 {
    let width = graph.range(product).bits();
    let [a, b] =
        [a, b].map(|id| graph.range(id)).map(|it| if it.is_signed() { width } else { it.bits() });
    (0..a.min(width)).map(|bit| b.min(width - bit)).sum()
}

/// Each bit of a memory is a tree of choices, in which synthesis builds equal branches once.
fn memory(array: &Array, data: &[u8]) -> [Count; 3] {
    let entries: Vec<u64> = (0..array.len).map(|index| array.get(data, index)).collect();
    let (mut leaves, mut forks, mut gates) = (Interner::new(), Interner::new(), 0);
    let is_constant = |branch: u32| branch == 0 || branch == 0xFFFF;
    for bit in 0..array.range.bits() {
        // A branch is a leaf's 16 bits, or else 2^16 and the number of a fork.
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
                    gates += u32::from(forks.len() > known && (is_constant(a) || is_constant(b)));
                    (1 << 16) + number
                }
                _ => pair[0],
            };
            branches = branches.chunks(2).map(fork).collect();
        }
    }
    [
        Count::in_logic(Work::MemoryLeaf, leaves.len() as u32),
        Count::in_logic(Work::MemoryFork, forks.len() as u32 - gates),
        Count::in_logic(Work::MemoryGate, gates),
    ]
}
