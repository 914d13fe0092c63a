//! Counts the work that a compiler makes of a graph.

use super::work::{Count, Work};
use crate::pack::ir::{Form, Graph, Id, Loads, Op, Range};
use alloc::{vec, vec::Vec};

struct Counter<'a> {
    graph: &'a Graph,
    counts: Vec<Count>,
}

pub fn count(graph: &Graph) -> Vec<Count> {
    let mut counter = Counter { graph, counts: Vec::new() };
    // A processor folds some arithmetic into the address of a load.
    let mut is_an_address = vec![false; graph.nodes.len()];
    for (id, form) in graph.in_use(Loads::Bytes).into_iter().rev() {
        match form {
            Form::Read(read, at) => {
                let work =
                    if read.is_aligned || read.bytes == 1 { Work::Load } else { Work::LooseLoad };
                counter.add(work, 8 * read.bytes, 1);
                is_an_address[at] = true;
            }
            Form::Binary(Op::Add, a, b) if is_an_address[id] && graph.constant(b).is_some() => {
                counter.once(Work::Offset, graph.range(b));
                is_an_address[a] = true;
            }
            Form::Binary(Op::Mul, _, b)
                if is_an_address[id] && matches!(graph.constant(b), Some(2 | 4 | 8)) =>
            {
                counter.add(Work::Stride, 8 * graph.range(b).max as u32, 1);
            }
            Form::Binary(op, a, b) => counter.binary(id, op, a, b),
            Form::IfLess(operands) => {
                counter.once(Work::Choose, graph.working_range(id).union(graph.range(operands[0])));
                operands.into_iter().for_each(|operand| counter.constant(operand));
            }
            Form::Parameter(_) | Form::Round | Form::Const(_) | Form::Entry { .. } => {}
        }
    }
    counter.counts
}

impl Counter<'_> {
    fn add(&mut self, work: Work, bits: u32, times: u32) {
        self.counts.push(Count { work, bits, times });
    }

    fn once(&mut self, work: Work, range: Range) {
        self.counts.push(Count::once(work, range));
    }

    /// Counts a library routine, unless it has been counted.
    fn routine(&mut self, work: Work, bits: u32) {
        if !self.counts.iter().any(|count| (count.work, count.bits) == (work, bits)) {
            self.add(work, bits, 1);
        }
    }

    fn width(&self, id: Id) -> u32 {
        self.graph.range(id).int().bits.min(64)
    }

    fn constant(&mut self, id: Id) {
        if self.graph.constant(id).is_some() && self.width(id) > 8 {
            self.add(Work::Constant, self.width(id), 1);
        }
    }

    fn binary(&mut self, id: Id, op: Op, a: Id, b: Id) {
        let graph = self.graph;
        let bits = graph.working_range(id).int().bits.min(64);
        let work = match (op, graph.constant(b)) {
            (Op::Shl | Op::Shr, Some(count)) => return self.shift(op, bits, a, count as u32),
            (Op::Mul, Some(factor @ 1..)) if factor.count_ones() == 1 => {
                return self.shift(Op::Shl, bits, a, factor.ilog2());
            }
            (Op::Shl | Op::Shr, None) => return self.variable_shift(bits, a, b),
            (Op::And, _) if graph.mask_bits(b) == Some(self.width(b)) => {
                return self.add(Work::Narrow, self.width(b), 1);
            }
            (Op::And, Some(_)) => {
                self.constant(b);
                return self.add(Work::Mask, self.width(id), 1);
            }
            (Op::Add | Op::Sub, Some(_)) => Work::AddConstant,
            (Op::Add | Op::Sub, None) => Work::Add,
            (Op::And | Op::Or | Op::Xor, _) => Work::Logic,
            (Op::Min | Op::Max, _) => Work::Choose,
            (Op::Mul, _) if self.width(a) < bits && self.width(b) < bits => Work::MultiplyHalves,
            (Op::Mul, Some(_)) => Work::Scale,
            (Op::Mul, None) => Work::Multiply,
        };
        self.add(work, bits, 1);
        if op == Op::Mul && bits > 16 {
            self.routine(Work::MultiplyRoutine, bits);
        }
        for operand in [a, b] {
            self.constant(operand);
            if graph.constant(operand).is_none()
                && self.width(operand) < bits
                && work != Work::MultiplyHalves
            {
                self.add(Work::Widen, bits, 1);
            }
        }
    }

    /// These are the cases that gcc tells apart for an AVR. Other targets price them at nothing.
    fn shift(&mut self, op: Op, bits: u32, value: Id, count: u32) {
        let is_wider = op == Op::Shl && self.width(value) < bits;
        self.add(if is_wider { Work::ShiftWider } else { Work::Shift }, bits, 1);
        match (bits, count) {
            (64, _) => {
                self.routine(Work::ShiftRoutine, bits);
                self.add(Work::ShiftTurn, bits, count / 8 + count % 8);
            }
            _ if count % 8 == 0 || (is_wider && bits == 16 && count < 7) => {}
            // One instruction swaps the nibbles of a byte.
            (8, _) | (16, 9..) => {
                self.add(Work::ShiftBit, 8, [0, 1, 2, 3, 2, 3, 4, 3][count as usize % 8])
            }
            (16, 1 | 2 | 7) | (32, 1) => self.add(Work::ShiftBit, bits, count.min(2)),
            _ => {
                self.add(Work::ShiftLoop, bits, 1);
                self.add(Work::ShiftTurn, bits, count);
            }
        }
    }

    fn variable_shift(&mut self, bits: u32, value: Id, count: Id) {
        self.constant(value);
        self.add(Work::VariableShift, bits, 1);
        self.add(Work::VariableTurn, bits, self.graph.range(count).max.clamp(0, 63) as u32);
        if bits == 64 {
            self.routine(Work::ShiftRoutine, bits);
        }
    }
}
