//! An expression that has been evaluated at every index, as a list of nodes with their ranges.
//!
//! The ranges are measured, not inferred, so they are as tight as they can be. The same pass shows
//! that no read leaves the table and that no value outgrows a word.

use super::array::{self, Array};
use super::expr::{Expr, Kind, Op};
use super::range::Range;
use super::shape::Shape;
use alloc::collections::BTreeMap;
use alloc::{format, rc::Rc, string::String, vec, vec::Vec};

/// A node's place in [`LookUp::nodes`]. Its operands come before it.
pub type Id = usize;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Parameter(usize),
    Round,
    Const(i128),
    Binary(Op, Id, Id),
    /// An array's entry. `unpacked` has the same value, and gets it by [`Form::Read`].
    Entry {
        array: Array,
        index: Id,
        unpacked: Id,
    },
    Read {
        bytes: u32,
        is_signed: bool,
        at: Id,
    },
}

pub struct Node {
    pub form: Form,
    pub name: Option<String>,
    pub range: Range,
}

/// Makes the result the XOR of `count` values of an expression. Each sees the next
/// [`Expr::round`], and the index shifted right by `stride` more bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rounds {
    pub count: u32,
    pub stride: u32,
}

pub struct LookUp {
    pub shape: Shape,
    pub table: Vec<u8>,
    pub nodes: Vec<Node>,
    pub result: Id,
    /// The same as one round and a loop, for a target on which that is smaller.
    pub rolled: Option<(Rounds, Rc<LookUp>)>,
}

/// The indices that are evaluated at a time.
const CHUNK: usize = 256;

impl LookUp {
    /// Evaluates `expr` at each index of `expected`, and fails unless it gives just those values.
    pub fn new(expr: &Expr, table: Vec<u8>, expected: &[i64]) -> Result<Self, String> {
        Self::shaped(expr, table, Shape::list(expected.len()), expected)
    }

    /// Likewise, for any shape. A value above `i64::MAX` is expected as the `i64` with its bits.
    pub fn shaped(
        expr: &Expr,
        table: Vec<u8>,
        shape: Shape,
        expected: &[i64],
    ) -> Result<Self, String> {
        let mut look_up = Self::unmeasured(expr, table, shape);
        let values = look_up.evaluate(0, 0)?;
        match values.iter().zip(expected).position(|(&value, &right)| value != right) {
            Some(at) => Err(format!("index {at} gives {}, not {}", values[at], expected[at])),
            None => Ok(look_up),
        }
    }

    /// Likewise, for an expression that is one round of several.
    pub fn in_rounds(
        expr: &Expr,
        rounds: Rounds,
        table: Vec<u8>,
        expected: &[i64],
    ) -> Result<Self, String> {
        let mut body = Self::unmeasured(expr, table.clone(), Shape::list(expected.len()));
        let mut whole = Expr::from(0);
        for round in 0..rounds.count {
            body.evaluate(round, round * rounds.stride)?;
            let index = Expr::index() >> (round * rounds.stride);
            whole = whole ^ in_round(expr, round, &index);
        }
        Ok(Self { rolled: Some((rounds, Rc::new(body))), ..Self::new(&whole, table, expected)? })
    }

    fn unmeasured(expr: &Expr, table: Vec<u8>, shape: Shape) -> Self {
        let mut flattener = Flattener::default();
        let result = flattener.add(expr);
        Self { shape, table, nodes: flattener.nodes, result, rolled: None }
    }

    pub fn range(&self, id: Id) -> Range {
        self.nodes[id].range
    }

    pub fn loads(&self) -> usize {
        self.nodes.iter().filter(|node| matches!(node.form, Form::Entry { .. })).count()
    }

    /// The operand, if all that this node does is to read its 64 bits as unsigned.
    pub fn unsigned_of(&self, id: Id) -> Option<Id> {
        let Form::Binary(Op::And, operand, mask) = self.nodes[id].form else { return None };
        (self.nodes[mask].form == Form::Const(u64::MAX.into())).then_some(operand)
    }

    /// What the type of an operation must hold: its operands and its result.
    pub fn working_range(&self, id: Id) -> Range {
        match self.nodes[id].form {
            Form::Binary(Op::Shl | Op::Shr, value, count) => {
                // No language lets a shift be as long as its type is wide.
                let widest = 1 << self.range(count).max.clamp(0, 64);
                self.range(id).union(self.range(value)).with(widest)
            }
            _ if self.unsigned_of(id).is_some() => self.range(id),
            Form::Binary(_, a, b) => self.range(id).union(self.range(a)).union(self.range(b)),
            _ => self.range(id),
        }
    }

    /// The result at each index shifted right by `shift`. This widens the ranges to what it sees.
    fn evaluate(&mut self, round: u32, shift: u32) -> Result<Vec<i64>, String> {
        let (shape, mut results) = (self.shape, Vec::with_capacity(self.shape.len));
        let mut columns = vec![[0; CHUNK]; self.nodes.len()];
        for start in (0..shape.len).step_by(CHUNK) {
            let count = CHUNK.min(shape.len - start);
            for (id, node) in self.nodes.iter_mut().enumerate() {
                let (before, rest) = columns.split_at_mut(id);
                let column = &mut rest[0][..count];
                match node.form {
                    Form::Parameter(place) => {
                        fill(column, |n| (shape.argument(place, start + n) >> shift) as i128)
                    }
                    Form::Round => column.fill(round.into()),
                    Form::Const(constant) => column.fill(constant),
                    Form::Binary(op, a, b) => combine(op, &before[a], &before[b], column),
                    Form::Entry { unpacked, .. } => {
                        column.copy_from_slice(&before[unpacked][..count]);
                    }
                    Form::Read { bytes, is_signed, at } => {
                        for (value, &at) in column.iter_mut().zip(&before[at]) {
                            *value = read(&self.table, at, bytes, is_signed)?;
                        }
                    }
                }
                for &value in &*column {
                    if value < node.range.min || value > node.range.max {
                        node.range = node.range.with(value);
                    }
                }
            }
            results.extend(columns[self.result][..count].iter().map(|&value| value as i64));
        }
        match (0..self.nodes.len()).all(|id| self.is_portable(id)) {
            true => Ok(results),
            false => Err("a step does not fit the integers of every language".into()),
        }
    }

    fn is_portable(&self, id: Id) -> bool {
        let is_natural = |id| !self.range(id).is_signed();
        let has_sound_operands = match &self.nodes[id].form {
            _ if self.unsigned_of(id).is_some() => true,
            Form::Binary(Op::And | Op::Or | Op::Xor | Op::Shl, a, b) => {
                is_natural(*a) && is_natural(*b)
            }
            Form::Binary(Op::Shr, _, count) => is_natural(*count),
            Form::Entry { array, index, .. } => {
                is_natural(*index) && self.range(*index).max < array.len as i128
            }
            _ => true,
        };
        has_sound_operands && self.working_range(id).bits() <= 64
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

/// The commonest operations get loops of their own.
fn combine(op: Op, a: &[i128], b: &[i128], column: &mut [i128]) {
    match op {
        Op::Add => fill(column, |n| Op::Add.apply(a[n], b[n])),
        Op::And => fill(column, |n| Op::And.apply(a[n], b[n])),
        Op::Shr => fill(column, |n| Op::Shr.apply(a[n], b[n])),
        _ => fill(column, |n| op.apply(a[n], b[n])),
    }
}

fn read(table: &[u8], at: i128, bytes: u32, is_signed: bool) -> Result<i128, &'static str> {
    let word = usize::try_from(at).ok().and_then(|at| array::read(table, at, bytes));
    let word = i128::from(word.ok_or("a read leaves the table")?);
    let spare = if is_signed { 128 - 8 * bytes } else { 0 };
    Ok(word << spare >> spare)
}

/// `expr` as it is in one round.
fn in_round(expr: &Expr, round: u32, index: &Expr) -> Expr {
    let again = |expr| in_round(expr, round, index);
    match &*expr.0 {
        Kind::Parameter(_) => index.clone(),
        Kind::Round => round.into(),
        Kind::Const(_) | Kind::Read { .. } => expr.clone(),
        Kind::Binary(op, a, b) => again(a).binary(*op, again(b)),
        Kind::Join { high, low, bits } => again(high).join(&again(low), *bits),
        Kind::Entry(array, at) => array.at(again(at)),
        Kind::Named(name, inner) => again(inner).named(&format!("{name}{round}")),
    }
}

/// Turns a tree into a list, in which equal parts are one node.
#[derive(Default)]
struct Flattener {
    nodes: Vec<Node>,
    by_form: BTreeMap<Form, Id>,
    /// Each expression is kept, so that its address is not given to another.
    by_address: BTreeMap<*const Kind, (Id, Expr)>,
}

impl Flattener {
    fn add(&mut self, expr: &Expr) -> Id {
        if let Some(&(id, _)) = self.by_address.get(&Rc::as_ptr(&expr.0)) {
            return id;
        }
        let id = match &*expr.0 {
            Kind::Parameter(place) => self.node(Form::Parameter(*place)),
            Kind::Round => self.node(Form::Round),
            Kind::Const(value) => self.node(Form::Const(*value)),
            Kind::Binary(op, a, b) => {
                let form = Form::Binary(*op, self.add(a), self.add(b));
                self.node(form)
            }
            Kind::Join { high, low, bits } => self.add(&((high << *bits) | low)),
            Kind::Entry(array, at) => {
                let (index, unpacked) = (self.add(at), self.add(&array.unpacked(at)));
                self.node(Form::Entry { array: array.clone(), index, unpacked })
            }
            Kind::Read { bytes, is_signed, at } => {
                let at = self.add(at);
                self.node(Form::Read { bytes: *bytes, is_signed: *is_signed, at })
            }
            Kind::Named(name, inner) => {
                let id = self.add(inner);
                self.nodes[id].name.get_or_insert_with(|| name.clone());
                id
            }
        };
        self.by_address.insert(Rc::as_ptr(&expr.0), (id, expr.clone()));
        id
    }

    fn node(&mut self, form: Form) -> Id {
        *self.by_form.entry(form).or_insert_with_key(|form| {
            self.nodes.push(Node { form: form.clone(), name: None, range: Range::EMPTY });
            self.nodes.len() - 1
        })
    }
}
