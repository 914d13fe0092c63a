//! Sound ranges for a graph whose index has too many values to try.
//!
//! Interval arithmetic bounds each node, and trusts no hint. Where that leaves a node few values, as it
//! does the slot of a hash, all that depends on that node alone is run at every one of them. So each
//! read is still tried at every subscript that it can have.

use super::evaluate::{BATCH, Evaluator};
use super::expr::Op;
use super::graph::{Form, Graph, Id, inferred};
use super::range::Range;
use alloc::{format, string::String, vec, vec::Vec};

/// The most values of one node that are tried one by one.
pub const MOST_TRIED: i128 = 1 << 22;

/// For each node, a range that holds all its values at the indices below `end`.
pub fn sound_ranges(graph: &Graph, end: i128) -> Result<Vec<Range>, String> {
    let mut ranges: Vec<Option<Range>> = vec![None; graph.nodes.len()];
    try_all(graph, None, &mut ranges)?;
    for (id, node) in graph.nodes.iter().enumerate() {
        if ranges[id].is_some() {
            continue;
        }
        let of = |operand: Id| ranges[operand].unwrap_or(Range::EMPTY);
        let range = match node.form {
            Form::Parameter(_) => Range { min: 0, max: end - 1 },
            // A mask that clears no bit keeps the lower bound too.
            Form::Binary(Op::And, a, mask)
                if !of(a).is_signed() && graph.mask_bits(mask) >= Some(of(a).bits()) =>
            {
                of(a)
            }
            Form::Binary(op, a, b) => inferred(op, of(a), of(b)),
            Form::If(_, [_, _, then, otherwise]) => of(then).union(of(otherwise)),
            _ => return Err(format!("the subscript of operation {id} has no bound")),
        };
        ranges[id] = Some(range);
        if range.max - range.min < MOST_TRIED {
            try_all(graph, Some((id, range)), &mut ranges)?;
        }
    }
    Ok(ranges.into_iter().flatten().collect())
}

/// Measures each node that depends on constants and `source` alone, at every value in its range.
fn try_all(
    graph: &Graph,
    source: Option<(Id, Range)>,
    ranges: &mut [Option<Range>],
) -> Result<(), String> {
    let (mut is_known, mut dependents) = (vec![false; graph.nodes.len()], Vec::new());
    for (id, node) in graph.nodes.iter().enumerate() {
        let follows = match &node.form {
            Form::Parameter(_) | Form::Round => false,
            &Form::Entry { index, unpacked, .. } => is_known[index] && is_known[unpacked],
            form => form.operands().into_iter().all(|operand| is_known[operand]),
        };
        is_known[id] = follows || source.is_some_and(|(source, _)| source == id);
        dependents.extend(follows.then_some(id));
    }
    let Range { min, max } = source.map_or(Range::of([0]), |(_, range)| range);
    let mut evaluator = Evaluator::new(graph);
    for start in (min..=max).step_by(BATCH) {
        let count = (max + 1 - start).min(BATCH as i128) as usize;
        source.into_iter().for_each(|(id, _)| evaluator.set(id, count, |n| start + n as i128));
        dependents.iter().try_for_each(|&id| evaluator.compute(id, count))?;
    }
    dependents.into_iter().for_each(|id| ranges[id] = Some(evaluator.ranges[id]));
    Ok(())
}
