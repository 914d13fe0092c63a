//! What the compiler can see of an index, so that it needs no test of its own.

use crate::pack::emit::program::Program;
use crate::pack::ir::{Form, Id, Op, mask};

/// The greatest value that the compiler can see a node to have, by masks, types and the test of the
/// index alone. It is `None` if those show no bound. What the arrays hold does not count, since the
/// compiler does not look there.
pub fn evident_max(program: &Program, limits: &[i128], id: Id) -> Option<i128> {
    let max = |id| evident_max(program, limits, id);
    let all_ones = |max: i128| mask(128 - max.leading_zeros());
    let is_a_parameter = |id| matches!(program.form(id), Form::Parameter(_));
    if program.graph.working_range(id).is_signed() {
        return None;
    }
    match program.form(id) {
        Form::Const(value) => Some(value),
        Form::Parameter(place) => Some(limits[place] - 1),
        Form::Read(array, _) if !array.element.is_signed => Some(array.element.range().max),
        Form::Binary(op, a, b) => match (op, program.graph.constant(b)) {
            (Op::And, Some(bits)) => Some(bits),
            (Op::Shr, Some(count)) if is_a_parameter(a) => Some(max(a)? >> count),
            (Op::Shr, Some(count)) => Some(all_ones(max(a)?) >> count),
            (Op::Shl, Some(count)) => all_ones(max(a)?).checked_mul(1 << count),
            (Op::Or, _) => Some(all_ones(max(a)?.max(max(b)?))),
            _ => None,
        },
        _ => None,
    }
}
