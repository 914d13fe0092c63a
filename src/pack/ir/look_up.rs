//! A whole look-up: its hot indices, the test of its index, and its graph.
//!
//! Measuring runs the graph at every index, so its ranges are as tight as they can be. The same pass
//! shows that no read leaves its array and that no value outgrows a word.

use super::array::Array;
use super::bounds::{MOST_TRIED, sound_ranges};
use super::evaluate::{BATCH, Evaluator};
use super::expr::{Expr, Kind, Op};
use super::graph::{Form, Graph, Id, Loads};
use super::lower::Shifter;
use super::range::Range;
use super::shape::Shape;
use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};

#[derive(Clone)]
pub struct LookUp {
    /// The inputs that `graph` takes.
    pub shape: Shape,
    /// The results for the first indices, an element each. They are looked up before all else.
    pub hot: Option<Arc<Array>>,
    /// A look-up that several look-ups share, which turns an index that is not hot into the graph's
    /// input.
    pub first_stage: Option<Arc<LookUp>>,
    /// The result for an index that is neither hot nor passed to the graph.
    pub otherwise: Otherwise,
    pub graph: Graph,
    /// The graph as one round of a loop, for a target on which that is smaller.
    pub rolled: Option<(Rounds, Box<Graph>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Otherwise {
    Value(i128),
    Index,
}

/// A loop whose result is the XOR of `count` values of an expression. Each round sees the next
/// [`Expr::round`], and the index shifted right by `stride` more bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rounds {
    pub count: u32,
    pub stride: u32,
}

impl Otherwise {
    pub fn at(self, index: u64) -> i128 {
        if let Self::Value(value) = self { value } else { index.into() }
    }
}

impl LookUp {
    /// The look-up for a list of `len` entries, past which it gives 0.
    pub fn new(expr: &Expr, len: usize) -> Self {
        let shape = Shape::list(len);
        let graph = Graph::new(expr, &shape.limits(), Shifter::Barrel);
        Self {
            shape,
            hot: None,
            first_stage: None,
            otherwise: Otherwise::Value(0),
            graph,
            rolled: None,
        }
    }

    /// The look-up for a list of `len` entries, where `expr` is one of several `rounds`.
    pub fn in_rounds(expr: &Expr, rounds: Rounds, len: usize) -> Self {
        let term = |round| in_round(expr, round, &(Expr::index() >> (round * rounds.stride)));
        let whole = (0..rounds.count).map(term).fold(Expr::from(0), |all, term| all ^ term);
        let body = Self::new(expr, len).graph;
        Self { rolled: Some((rounds, Box::new(body))), ..Self::new(&whole, len) }
    }

    /// Each array that is read, once, in the order of its first read.
    pub fn arrays(&self) -> Vec<Arc<Array>> {
        let mut arrays: Vec<Arc<Array>> = self.hot.iter().cloned().collect();
        for (_, form) in self.graph.in_use(Loads::Elements) {
            match form {
                Form::Read(array, _) if !arrays.contains(&array) => arrays.push(array),
                _ => {}
            }
        }
        arrays
    }

    pub fn data_bytes(&self) -> usize {
        self.arrays().iter().map(|array| array.bytes()).sum()
    }

    /// The indices that a caller passes.
    pub fn index_shape(&self) -> Shape {
        self.first_stage.as_ref().map_or(self.shape, |stage| stage.shape)
    }

    /// The result past the last entry, where that is the same for every index.
    pub fn default(&self) -> i128 {
        let Some(stage) = &self.first_stage else { return self.otherwise.at(0) };
        self.results_of_the_graph(&[stage.default() as u64]).map_or(0, |results| results[0])
    }

    /// Whether the look-up has few enough indices to be run at each.
    pub fn can_try_every_index(&self) -> bool {
        self.index_shape().len <= MOST_TRIED
    }

    /// The result at each index of the shape. The graph's ranges become the ranges that it has at
    /// those indices.
    pub fn measure(&mut self) -> Result<Vec<i128>, String> {
        let shape = self.shape;
        self.validate_hot()?;
        let mut results = measure(&mut self.graph, shape, Rounds { count: 1, stride: 0 })?;
        if let Some((rounds, body)) = &mut self.rolled {
            if measure(body, shape, *rounds)? != results {
                return Err("its loop gives other results".into());
            }
        }
        results.extend((shape.live..shape.len).map(|index| self.otherwise.at(index as u64)));
        if let Some(hot) = &self.hot {
            results.splice(..hot.len, (0..hot.len).filter_map(|index| hot.read(index as i128)));
        }
        Ok(results)
    }

    /// Gives the graph ranges that hold at every index, where there are too many to [measure](Self::measure).
    pub fn bound(&mut self) -> Result<(), String> {
        self.validate_hot()?;
        let ranges = sound_ranges(&self.graph, self.shape.live)?;
        set_ranges(&mut self.graph, ranges)
    }

    fn validate_hot(&self) -> Result<(), String> {
        let is_whole = |hot: &Array| {
            !hot.is_raw && hot.elements.len() == hot.len && hot.len as i128 <= self.shape.len
        };
        match self.hot.as_deref().is_none_or(is_whole) {
            true => Ok(()),
            false => Err("its hot array has the wrong form".into()),
        }
    }

    /// The result at each of `indices`.
    pub fn results_at(&self, indices: &[u64]) -> Result<Vec<i128>, String> {
        let mut results = match &self.first_stage {
            Some(stage) => {
                let rows = stage.results_at(indices)?.into_iter().map(|row| row as u64);
                self.results_of_the_graph(&rows.collect::<Vec<_>>())?
            }
            None => self.results_of_the_graph(indices)?,
        };
        if let Some(hot) = &self.hot {
            for (result, &index) in results.iter_mut().zip(indices) {
                *result = hot.read(index.into()).unwrap_or(*result);
            }
        }
        Ok(results)
    }

    /// The graph's result at each of `indices` that passes the test of the index, and the default
    /// at any other.
    fn results_of_the_graph(&self, indices: &[u64]) -> Result<Vec<i128>, String> {
        let (mut evaluator, mut results) =
            (Evaluator::new(&self.graph), Vec::with_capacity(indices.len()));
        let is_live = |index: u64| i128::from(index) < self.shape.live;
        for batch in indices.chunks(BATCH) {
            let argument = |form: &Form, n: usize| match *form {
                Form::Parameter(place) if is_live(batch[n]) => self.shape.argument(place, batch[n]),
                _ => 0,
            };
            for (&index, &looked_up) in batch.iter().zip(evaluator.run(batch.len(), argument)?) {
                results.push(if is_live(index) { looked_up } else { self.otherwise.at(index) });
            }
        }
        Ok(results)
    }
}

/// The XOR of all rounds' results, at every index that passes the test of the index.
fn measure(graph: &mut Graph, shape: Shape, rounds: Rounds) -> Result<Vec<i128>, String> {
    let (mut evaluator, live) = (Evaluator::new(graph), shape.live as usize);
    let mut results = Vec::with_capacity(live);
    for round in 0..rounds.count {
        for start in (0..live).step_by(BATCH) {
            let leaf = |form: &Form, n: usize| match *form {
                Form::Parameter(place) => {
                    shape.argument(place, (start + n) as u64) >> (round * rounds.stride)
                }
                _ => round.into(),
            };
            let batch = evaluator.run(BATCH.min(live - start), leaf)?;
            match round {
                0 => results.extend_from_slice(batch),
                _ => results[start..].iter_mut().zip(batch).for_each(|(all, term)| *all ^= term),
            }
        }
    }
    let ranges = evaluator.ranges;
    set_ranges(graph, ranges)?;
    Ok(results)
}

/// Gives the graph these `ranges`. Fails unless every language then has a type for each operation.
fn set_ranges(graph: &mut Graph, ranges: Vec<Range>) -> Result<(), String> {
    graph.nodes.iter_mut().zip(ranges).for_each(|(node, range)| node.range = range);
    match (0..graph.nodes.len()).find(|&id| !is_portable(graph, id)) {
        Some(id) => Err(format!("operation {id} does not fit the integers of every language")),
        None => Ok(()),
    }
}

fn is_portable(graph: &Graph, id: Id) -> bool {
    let is_natural = |id| !graph.range(id).is_signed();
    let has_sound_operands = match &graph.nodes[id].form {
        _ if graph.unsigned_of(id).is_some() => true,
        Form::Binary(Op::And | Op::Or | Op::Shl, a, b) => is_natural(*a) && is_natural(*b),
        Form::Binary(op, ..) if op.wraps_in().is_some() => {
            op.wraps_in() == Some(graph.working_range(id).int())
        }
        Form::Binary(Op::Shr, _, count) => is_natural(*count),
        // Verilog reads entries, so an entry in the padding of the last byte would be out of
        // bounds.
        Form::Entry { array, index, .. } => {
            is_natural(*index) && graph.range(*index).max < array.len as i128
        }
        Form::If(_, [left, right, ..]) => {
            graph.range(*left).union(graph.range(*right)).bits() <= 64
        }
        _ => true,
    };
    has_sound_operands && graph.working_range(id).bits() <= 64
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
        Kind::If(test, operands) => Expr::new(Kind::If(*test, operands.each_ref().map(again))),
        Kind::Named(name, inner) => again(inner).named(&format!("row{round}_{name}")),
        Kind::Within(_, inner) => again(inner),
        Kind::Stage { stage, body, .. } => {
            Expr::new(Kind::Stage { stage: stage.clone(), input: Expr::index(), body: again(body) })
        }
    }
}
