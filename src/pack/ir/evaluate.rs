//! Runs a graph on many inputs at a time.

use super::expr::{Op, Test};
use super::graph::{Form, Graph, Id};
use super::range::Range;
use alloc::{format, string::String, vec, vec::Vec};

/// The number of inputs that are run at a time.
pub const BATCH: usize = 256;

/// Runs a graph. It holds each node's values for one batch, and the range of all values that the
/// node has had.
pub struct Evaluator<'a> {
    graph: &'a Graph,
    columns: Vec<Vec<i128>>,
    pub ranges: Vec<Range>,
}

impl<'a> Evaluator<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let count = graph.nodes.len();
        Self { graph, columns: vec![Vec::new(); count], ranges: vec![Range::EMPTY; count] }
    }

    /// The results for `count` inputs. `leaf` gives the value of a parameter or of the round, for
    /// the input at a position.
    pub fn run(
        &mut self,
        count: usize,
        leaf: impl Fn(&Form, usize) -> i128,
    ) -> Result<&[i128], String> {
        for (id, node) in self.graph.nodes.iter().enumerate() {
            match &node.form {
                form @ (Form::Parameter(_) | Form::Round) => self.set(id, count, |n| leaf(form, n)),
                _ => self.compute(id, count)?,
            }
        }
        Ok(&self.columns[self.graph.result])
    }

    /// Gives a node its values from outside.
    pub fn set(&mut self, id: Id, count: usize, value: impl Fn(usize) -> i128) {
        self.columns[id].resize(count, 0);
        fill(&mut self.columns[id], value);
        self.record(id);
    }

    /// Works a node's values out from those of its operands. It fails if a read leaves its array.
    pub fn compute(&mut self, id: Id, count: usize) -> Result<(), String> {
        let (before, rest) = self.columns.split_at_mut(id);
        let column = &mut rest[0];
        let is_unchanged = column.len() == count;
        column.resize(count, 0);
        match &self.graph.nodes[id].form {
            Form::Const(_) if is_unchanged => return Ok(()),
            Form::Const(constant) => column.fill(*constant),
            Form::Binary(op, a, b) => combine(*op, &before[*a], &before[*b], column),
            Form::Entry { unpacked, .. } => column.copy_from_slice(&before[*unpacked]),
            Form::Read(array, at) => {
                for (value, &at) in column.iter_mut().zip(&before[*at]) {
                    let outside = || format!("a read at {at} leaves the array '{}'", array.name);
                    *value = array.read(at).ok_or_else(outside)?;
                }
            }
            Form::If(test, operands) => {
                let [left, right, then, otherwise] = operands.map(|id| &before[id][..]);
                let holds = |n: usize| {
                    if *test == Test::Less { left[n] < right[n] } else { left[n] == right[n] }
                };
                fill(column, |n| if holds(n) { then[n] } else { otherwise[n] });
            }
            Form::Parameter(_) | Form::Round => {}
        }
        self.record(id);
        Ok(())
    }

    fn record(&mut self, id: Id) {
        let range = &mut self.ranges[id];
        for &value in &self.columns[id] {
            if value < range.min || value > range.max {
                *range = range.with(value);
            }
        }
    }
}

#[inline(always)]
fn fill(column: &mut [i128], value: impl Fn(usize) -> i128) {
    let mut n = 0;
    // A build script runs this unoptimised, where an iterator costs several times as much.
    while n < column.len() {
        column[n] = value(n);
        n += 1;
    }
}

/// Applies `op` to each pair from `a` and `b`. The commonest operations get loops of their own.
fn combine(op: Op, a: &[i128], b: &[i128], column: &mut [i128]) {
    match op {
        Op::Add => fill(column, |n| Op::Add.apply(a[n], b[n])),
        Op::And => fill(column, |n| Op::And.apply(a[n], b[n])),
        Op::Shr => fill(column, |n| Op::Shr.apply(a[n], b[n])),
        _ => fill(column, |n| op.apply(a[n], b[n])),
    }
}
