//! A graph that has been run at every index.
//!
//! Its ranges are measured, not inferred, so they are as tight as they can be. The same pass shows
//! that no read leaves the data and that no value outgrows a word.

use super::array;
use super::expr::{Expr, Kind, Op, Read};
use super::graph::{Form, Graph, Id};
use super::lower::Shifter;
use super::range::Range;
use super::shape::Shape;
use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

/// Makes the result the XOR of `count` values of an expression. Each sees the next
/// [`Expr::round`], and the index shifted right by `stride` more bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rounds {
    pub count: u32,
    pub stride: u32,
}

pub struct LookUp {
    pub shape: Shape,
    pub data: Vec<u8>,
    pub graph: Graph,
    /// The same as one round and a loop, for a target on which that is smaller.
    pub rolled: Option<(Rounds, Rc<LookUp>)>,
}

/// The indices that are evaluated at a time.
const CHUNK: usize = 256;

impl LookUp {
    /// Runs `graph` at each index, and gives its results. One above `i64::MAX` is the `i64` with its bits.
    pub fn run(graph: Graph, data: Vec<u8>, shape: Shape) -> Result<(Self, Vec<i64>), String> {
        let mut look_up = Self::unmeasured(graph, data, shape);
        let mut results = look_up.evaluate(0, 0)?;
        results.resize(shape.len, 0);
        Ok((look_up, results))
    }

    /// Fails unless `expr` gives just the values that are `expected`.
    pub fn new(expr: &Expr, data: Vec<u8>, expected: &[i64]) -> Result<Self, String> {
        let graph = Graph::new(expr, &[expected.len()], Shifter::Barrel);
        let (look_up, results) = Self::run(graph, data, Shape::list(expected.len()))?;
        match results.iter().zip(expected).position(|(result, right)| result != right) {
            Some(at) => Err(format!("index {at} gives {}, not {}", results[at], expected[at])),
            None => Ok(look_up),
        }
    }

    /// Likewise, for an expression that is one round of several.
    pub fn in_rounds(
        expr: &Expr,
        rounds: Rounds,
        data: Vec<u8>,
        expected: &[i64],
    ) -> Result<Self, String> {
        let graph = Graph::new(expr, &[expected.len()], Shifter::Barrel);
        let mut body = Self::unmeasured(graph, data.clone(), Shape::list(expected.len()));
        let mut whole = Expr::from(0);
        for round in 0..rounds.count {
            body.evaluate(round, round * rounds.stride)?;
            let index = Expr::index() >> (round * rounds.stride);
            whole = whole ^ in_round(expr, round, &index);
        }
        Ok(Self { rolled: Some((rounds, Rc::new(body))), ..Self::new(&whole, data, expected)? })
    }

    fn unmeasured(mut graph: Graph, data: Vec<u8>, shape: Shape) -> Self {
        graph.nodes.iter_mut().for_each(|node| node.range = Range::EMPTY);
        Self { shape, data, graph, rolled: None }
    }

    /// The range of the results at every index.
    pub fn results(&self) -> Range {
        let looked_up = self.graph.range(self.graph.result);
        if self.shape.live < self.shape.len { looked_up.with(0) } else { looked_up }
    }

    /// The result at each index shifted right by `shift`. This widens the ranges to what it sees.
    fn evaluate(&mut self, round: u32, shift: u32) -> Result<Vec<i64>, String> {
        let (shape, mut results) = (self.shape, Vec::with_capacity(self.shape.len));
        let mut columns = vec![[0; CHUNK]; self.graph.nodes.len()];
        for start in (0..shape.live).step_by(CHUNK) {
            let count = CHUNK.min(shape.live - start);
            for (id, node) in self.graph.nodes.iter_mut().enumerate() {
                let (before, rest) = columns.split_at_mut(id);
                let column = &mut rest[0][..count];
                match node.form {
                    Form::Parameter(place) => {
                        fill(column, |n| (shape.argument(place, start + n) >> shift) as i128)
                    }
                    Form::Round => column.fill(round.into()),
                    Form::Const(_) if start > 0 => continue,
                    Form::Const(constant) => column.fill(constant),
                    Form::Binary(op, a, b) => combine(op, &before[a], &before[b], column),
                    Form::Entry { unpacked, .. } => {
                        column.copy_from_slice(&before[unpacked][..count])
                    }
                    Form::Read(kind, at) => {
                        for (value, &at) in column.iter_mut().zip(&before[at]) {
                            *value = read(&self.data, at, kind)?;
                        }
                    }
                    Form::IfLess([left, right, less, otherwise]) => {
                        fill(column, |n| {
                            before
                                [if before[left][n] < before[right][n] { less } else { otherwise }]
                                [n]
                        });
                    }
                }
                for &value in &*column {
                    if value < node.range.min || value > node.range.max {
                        node.range = node.range.with(value);
                    }
                }
            }
            results.extend(columns[self.graph.result][..count].iter().map(|&value| value as i64));
        }
        match (0..self.graph.nodes.len()).all(|id| is_portable(&self.graph, id)) {
            true => Ok(results),
            false => Err("an operation does not fit the integers of every language".into()),
        }
    }
}

fn is_portable(graph: &Graph, id: Id) -> bool {
    let is_natural = |id| !graph.range(id).is_signed();
    let has_sound_operands = match &graph.nodes[id].form {
        _ if graph.unsigned_of(id).is_some() => true,
        Form::Binary(Op::And | Op::Or | Op::Shl, a, b) => is_natural(*a) && is_natural(*b),
        Form::Binary(Op::Shr, _, count) => is_natural(*count),
        Form::Entry { array, index, .. } => {
            is_natural(*index) && graph.range(*index).max < array.len as i128
        }
        Form::IfLess([left, right, ..]) => {
            graph.range(*left).union(graph.range(*right)).bits() <= 64
        }
        _ => true,
    };
    has_sound_operands && graph.working_range(id).bits() <= 64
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

/// The commonest operations get loops of their own.
fn combine(op: Op, a: &[i128], b: &[i128], column: &mut [i128]) {
    match op {
        Op::Add => fill(column, |n| Op::Add.apply(a[n], b[n])),
        Op::And => fill(column, |n| Op::And.apply(a[n], b[n])),
        Op::Shr => fill(column, |n| Op::Shr.apply(a[n], b[n])),
        _ => fill(column, |n| op.apply(a[n], b[n])),
    }
}

fn read(
    data: &[u8],
    at: i128,
    Read { bytes, is_signed, is_aligned }: Read,
) -> Result<i128, &'static str> {
    let at = usize::try_from(at).ok().filter(|at| !is_aligned || at & (bytes as usize - 1) == 0);
    let word =
        i128::from(at.and_then(|at| array::read(data, at, bytes)).ok_or("a read leaves the data")?);
    let spare = if is_signed { 128 - 8 * bytes } else { 0 };
    Ok(word << spare >> spare)
}

/// `expr` as it is in one round.
fn in_round(expr: &Expr, round: u32, index: &Expr) -> Expr {
    let again = |expr| in_round(expr, round, index);
    match &*expr.0 {
        Kind::Parameter(_) => index.clone(),
        Kind::Round => round.into(),
        Kind::Const(_) | Kind::Read(..) => expr.clone(),
        Kind::Binary(op, a, b) => again(a).binary(*op, again(b)),
        Kind::Join { high, low, bits } => again(high).join(&again(low), *bits),
        Kind::Entry(array, at) => array.at(again(at)),
        Kind::IfLess(operands) => Expr::new(Kind::IfLess(operands.each_ref().map(again))),
        Kind::Named(name, inner) => again(inner).named(&format!("{name}{round}")),
        Kind::Within(_, inner) => again(inner),
    }
}
