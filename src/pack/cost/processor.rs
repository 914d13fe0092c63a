//! Counts the operations that a compiler makes of a graph.

use super::{Count, classes};
use crate::pack::ir::{Array, Form, Graph, Id, Loads, LookUp, Op, Range, Type};
use alloc::{vec, vec::Vec};

classes! {
    /// The kinds of operation on a processor. Each is counted at a width of 8, 16, 32 or 64 bits.
    Operation {
        /// Entering and leaving the function.
        Frame,
        /// A test of an index.
        Guard,
        Add,
        AddConstant,
        /// OR, XOR, or AND with a variable.
        Logic,
        /// AND with a constant.
        Mask,
        /// Keeping a value's low bytes.
        Narrow,
        /// Extending an operand to its operation's width.
        Widen,
        /// Making a constant of more than 8 bits.
        Constant,
        /// A comparison, and a choice by it.
        Choose,
        Multiply,
        /// A product of two values that each have half the operation's width.
        MultiplyHalves,
        /// A product with a constant.
        Scale,
        /// The library routine that all products of a width share.
        MultiplyRoutine,
        /// A shift by a constant. On a bytewise shifter, the next three kinds are added to it.
        Shift,
        /// One instruction of a shift that is written out.
        ShiftBit,
        ShiftLoop,
        /// One turn of the loop that makes a shift by a constant.
        ShiftTurn,
        /// A left shift into a wider type.
        ShiftWider,
        VariableShift,
        /// One turn of the loop that makes a shift by a variable, counted for the largest shift.
        VariableTurn,
        /// The library routine that all shifts of a width share.
        ShiftRoutine,
        Load,
        /// Loading one more byte of a bit-packed entry, and putting it above the others.
        NextByte,
        /// One more load for an entry of 3, 5, 6 or 7 bytes, where a word at any address takes one.
        PartOfAWord,
        /// Saving registers, once in a function that computes at this width.
        Spill,
        /// Saving the registers of a 64-bit index, as gcc does for an AVR unless it uses only
        /// single bytes of the index.
        SpillIndex,
    }
}

struct Counter<'a> {
    graph: &'a Graph,
    counts: Vec<Count<Operation>>,
}

/// The operations of a whole function, including its frame, its hot array and the tests of its
/// index.
pub fn count_whole(look_up: &LookUp, index: Option<Type>) -> Vec<Count<Operation>> {
    let LookUp { graph, shape, hot, .. } = look_up;
    let mut counter = Counter { graph, counts: count(graph) };
    let computed = counter.counts.iter().filter(|count| count.class != Operation::Load);
    if let Some(width) = computed.map(|count| count.width).max() {
        counter.counts.push(Count { class: Operation::Spill, width, times: 1 });
    }
    let indices = index.unwrap_or(Type::for_indices(&shape.ends())).range();
    for limit in shape.limits() {
        if limit != 1 << indices.bits() {
            counter.once(Operation::Guard, indices);
        }
    }
    if indices.bits() == 64 && takes_the_index_whole(graph) {
        counter.once(Operation::SpillIndex, indices);
    }
    if let Some(hot) = hot {
        counter.once(Operation::Guard, indices);
        counter.add(Operation::Load, hot.element.bits, 1);
    }
    counter.once(Operation::Frame, graph.range(graph.result));
    counter.counts
}

/// Whether some operation needs more than one byte of the index at once.
fn takes_the_index_whole(graph: &Graph) -> bool {
    let is_the_index = |id: Id| matches!(graph.nodes[id].form, Form::Parameter(_));
    let used = graph.in_use(Loads::Elements);
    let is_only_a_subscript =
        used.iter().all(|it| matches!(it.1, Form::Parameter(_) | Form::Read(..)));
    let needs_more = |(id, form): &(Id, Form)| match *form {
        Form::Binary(Op::And, ..) if graph.range(*id).bits() <= 8 => false,
        Form::Binary(Op::Shr, _, count) if graph.constant(count) >= Some(8) => false,
        _ => form.operands().into_iter().any(|it| is_the_index(it) && graph.range(it).bits() > 8),
    };
    is_only_a_subscript || used.iter().any(needs_more)
}

pub fn count(graph: &Graph) -> Vec<Count<Operation>> {
    let mut counter = Counter { graph, counts: Vec::new() };
    let mut is_counted = vec![false; graph.nodes.len()];
    for (id, form) in graph.in_use(Loads::Elements).into_iter().rev() {
        match form {
            _ if is_counted[id] => {}
            Form::Read(array, _) => counter.load(&array),
            Form::Binary(op, a, b) => match next_byte(graph, op, b) {
                Some(nodes) => {
                    counter.once(Operation::NextByte, graph.range(id));
                    nodes.into_iter().for_each(|node| is_counted[node] = true);
                }
                None => counter.binary(id, op, a, b),
            },
            Form::If(_, operands) => {
                let compared = graph.range(operands[0]);
                counter.once(Operation::Choose, graph.working_range(id).union(compared));
                operands.into_iter().for_each(|operand| counter.constant(operand));
            }
            Form::Parameter(_) | Form::Round | Form::Const(_) | Form::Entry { .. } => {}
        }
    }
    counter.counts
}

/// The shift, the read and the sum, if `op` and its `right` operand are `| array[at + n] << 8 * n`.
fn next_byte(graph: &Graph, op: Op, right: Id) -> Option<[Id; 3]> {
    let (Op::Or, &Form::Binary(Op::Shl, read, _)) = (op, &graph.nodes[right].form) else {
        return None;
    };
    let Form::Read(_, at) = graph.nodes[read].form else { return None };
    Some([right, read, at])
}

impl Counter<'_> {
    fn add(&mut self, class: Operation, bits: u32, times: u32) {
        self.counts.push(Count { class, width: (bits / 8).ilog2() as usize, times });
    }

    /// Counts one operation of `class`, at the width that holds `range`.
    fn once(&mut self, class: Operation, range: Range) {
        self.add(class, range.int().bits.min(64), 1);
    }

    /// Counts the load of one entry, apart from the joining of its bytes.
    fn load(&mut self, array: &Array) {
        self.add(Operation::Load, array.element.bits, 1);
        if array.is_raw && !array.span().is_power_of_two() {
            self.add(Operation::PartOfAWord, 8, array.span().count_ones() - 1);
        }
    }

    /// Counts a library routine, unless it has been counted.
    fn routine(&mut self, class: Operation, bits: u32) {
        if !self.counts.iter().any(|count| count.class == class && 8 << count.width == bits) {
            self.add(class, bits, 1);
        }
    }

    fn width(&self, id: Id) -> u32 {
        self.graph.range(id).int().bits.min(64)
    }

    fn constant(&mut self, id: Id) {
        if self.graph.constant(id).is_some() && self.width(id) > 8 {
            self.add(Operation::Constant, self.width(id), 1);
        }
    }

    fn binary(&mut self, id: Id, op: Op, a: Id, b: Id) {
        let graph = self.graph;
        let bits = graph.working_range(id).int().bits.min(64);
        let class = match (op, graph.constant(b)) {
            (Op::Shl | Op::Shr, Some(count)) => return self.shift(op, bits, a, count as u32),
            (Op::Mul, Some(factor @ 1..)) if factor.count_ones() == 1 => {
                return self.shift(Op::Shl, bits, a, factor.ilog2());
            }
            (Op::Shl | Op::Shr, None) => return self.variable_shift(bits, a, b),
            (Op::And, _) if graph.mask_bits(b) == Some(self.width(b)) => {
                return self.add(Operation::Narrow, self.width(b), 1);
            }
            (Op::And, Some(_)) => {
                self.constant(b);
                return self.add(Operation::Mask, self.width(id), 1);
            }
            (Op::Add | Op::Sub, Some(_)) => Operation::AddConstant,
            (Op::Add | Op::Sub, None) => Operation::Add,
            (Op::And | Op::Or | Op::Xor, _) => Operation::Logic,
            (Op::Min | Op::Max, _) => Operation::Choose,
            (Op::WrappingMul32 | Op::WrappingMul64, _) => Operation::Multiply,
            (Op::Mul, _) if self.width(a) < bits && self.width(b) < bits => {
                Operation::MultiplyHalves
            }
            (Op::Mul, Some(_)) => Operation::Scale,
            (Op::Mul, None) => Operation::Multiply,
        };
        self.add(class, bits, 1);
        if (op == Op::Mul || op.wraps_in().is_some()) && bits > 16 {
            self.routine(Operation::MultiplyRoutine, bits);
        }
        for operand in [a, b] {
            self.constant(operand);
            if graph.constant(operand).is_none()
                && self.width(operand) < bits
                && class != Operation::MultiplyHalves
            {
                self.add(Operation::Widen, bits, 1);
            }
        }
    }

    /// Counts a shift by a constant. Its cases are those that gcc tells apart for an AVR. On other
    /// targets they cost next to nothing.
    fn shift(&mut self, op: Op, bits: u32, value: Id, count: u32) {
        let is_wider = op == Op::Shl && self.width(value) < bits;
        self.add(if is_wider { Operation::ShiftWider } else { Operation::Shift }, bits, 1);
        match (bits, count) {
            (64, _) => {
                self.routine(Operation::ShiftRoutine, bits);
                self.add(Operation::ShiftTurn, bits, count / 8 + count % 8);
            }
            _ if count % 8 == 0 || (is_wider && bits == 16 && count < 7) => {}
            // One instruction swaps the nibbles of a byte.
            (8, _) | (16, 9..) => {
                self.add(Operation::ShiftBit, 8, [0, 1, 2, 3, 2, 3, 4, 3][count as usize % 8])
            }
            (16, 1 | 2 | 7) | (32, 1) => self.add(Operation::ShiftBit, bits, count.min(2)),
            _ => {
                self.add(Operation::ShiftLoop, bits, 1);
                self.add(Operation::ShiftTurn, bits, count);
            }
        }
    }

    fn variable_shift(&mut self, bits: u32, value: Id, count: Id) {
        self.constant(value);
        self.add(Operation::VariableShift, bits, 1);
        self.add(Operation::VariableTurn, bits, self.graph.range(count).max.clamp(0, 63) as u32);
        if bits == 64 {
            self.routine(Operation::ShiftRoutine, bits);
        }
    }
}
