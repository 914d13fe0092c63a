//! An expression as a list of its distinct nodes, each with a range.

use super::array::Array;
use super::expr::{Expr, Kind, Op, Stage, Test};
use super::lower::{self, Shifter};
use super::range::{Int, Range, mask};
use alloc::collections::BTreeMap;
use alloc::{format, rc::Rc, string::String, sync::Arc, vec, vec::Vec};

/// A node's place in [`Graph::nodes`]. Its operands come before it.
pub type Id = usize;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Parameter(usize),
    Round,
    Const(i128),
    Binary(Op, Id, Id),
    /// An array's entry. `unpacked` has the same value, and gets it by [`Form::Read`].
    Entry {
        array: Arc<Array>,
        index: Id,
        unpacked: Id,
    },
    Read(Arc<Array>, Id),
    /// A choice. The nodes are the two that are compared, the result if the test holds, and the
    /// result otherwise.
    If(Test, [Id; 4]),
}

#[derive(Clone)]
pub struct Node {
    pub form: Form,
    /// The node's name, after the path of the stage that gave it.
    pub name: Option<String>,
    /// The position of the node's stage in [`Graph::stages`].
    pub stage: usize,
    pub range: Range,
}

/// How a language gets at an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loads {
    /// The language reads elements, as a processor does, and must unpack a bit-packed entry.
    Elements,
    Entries,
}

#[derive(Clone)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// The stages, each with the position of the nearest stage that has a comment: itself, or one
    /// around it.
    pub stages: Vec<(Stage, usize)>,
    pub result: Id,
}

impl Form {
    pub fn operands(&self) -> Vec<Id> {
        match *self {
            Self::Binary(_, a, b) => vec![a, b],
            Self::Entry { index: at, .. } | Self::Read(_, at) => vec![at],
            Self::If(_, all) => all.into(),
            Self::Parameter(_) | Self::Round | Self::Const(_) => Vec::new(),
        }
    }
}

impl Graph {
    /// The graph of `expr`, where each parameter lies below its entry in `limits`.
    pub fn new(expr: &Expr, limits: &[i128], shifter: Shifter) -> Self {
        let mut builder = Builder {
            limits,
            shifter,
            nodes: Vec::new(),
            stages: vec![(Stage::default(), 0)],
            stage: 0,
            by_form: BTreeMap::new(),
            by_address: BTreeMap::new(),
        };
        let result = builder.add(expr);
        Self { nodes: builder.nodes, stages: builder.stages, result }
    }

    pub fn range(&self, id: Id) -> Range {
        self.nodes[id].range
    }

    pub fn loads(&self) -> usize {
        self.nodes.iter().filter(|node| matches!(node.form, Form::Entry { .. })).count()
    }

    pub fn constant(&self, id: Id) -> Option<i128> {
        if let Form::Const(value) = self.nodes[id].form { Some(value) } else { None }
    }

    /// The number `n`, if the node is the constant with its `n` lowest bits set.
    pub fn mask_bits(&self, id: Id) -> Option<u32> {
        self.constant(id).filter(|&mask| mask > 0 && mask & (mask + 1) == 0).map(i128::count_ones)
    }

    /// The operand, if all that this node does is to cut a signed number to an unsigned type.
    pub fn unsigned_of(&self, id: Id) -> Option<Id> {
        let Form::Binary(Op::And, operand, mask) = self.nodes[id].form else { return None };
        let is_a_type = matches!(self.mask_bits(mask), Some(8 | 16 | 32 | 64));
        (is_a_type && self.range(operand).is_signed()).then_some(operand)
    }

    /// The range that the type of an operation must hold, which covers its operands and its result.
    pub fn working_range(&self, id: Id) -> Range {
        match self.nodes[id].form {
            Form::Binary(Op::Shl | Op::Shr, value, count) => {
                // No language lets a shift be as long as its type is wide.
                let widest = 1 << self.range(count).max.clamp(0, 64);
                self.range(id).union(self.range(value)).with(widest)
            }
            Form::Binary(op, a, b) if op.wraps_in().is_some() => {
                inferred(op, self.range(a), self.range(b)).union(self.range(a)).union(self.range(b))
            }
            Form::Binary(_, _, mask) if self.unsigned_of(id).is_some() => self.range(mask).with(0),
            Form::Binary(_, a, b) | Form::If(_, [_, _, a, b]) => {
                self.range(id).union(self.range(a)).union(self.range(b))
            }
            _ => self.range(id),
        }
    }

    /// The node that stands for `id`: an entry's elements, or the operand of a needless operation.
    pub fn resolve(&self, id: Id, loads: Loads) -> Id {
        let (range, resolve) = (|id| self.range(id), |id| self.resolve(id, loads));
        match self.nodes[id].form {
            Form::Entry { unpacked, .. } if loads == Loads::Elements => resolve(unpacked),
            Form::Binary(Op::And, a, b)
                if !range(a).is_signed() && self.mask_bits(b) >= Some(range(a).bits()) =>
            {
                resolve(a)
            }
            Form::Binary(op @ (Op::Min | Op::Max), a, b) => {
                let [a, b] = [a, b].map(resolve);
                let (lower, higher) = if range(a).max <= range(b).min { (a, b) } else { (b, a) };
                match a == b || range(lower).max <= range(higher).min {
                    true if op == Op::Min => lower,
                    true => higher,
                    false => id,
                }
            }
            Form::If(Test::Less, operands) => match operands.map(resolve) {
                [left, right, less, _] if range(left).max < range(right).min => less,
                [left, right, _, otherwise]
                    if left == right || range(left).min >= range(right).max =>
                {
                    otherwise
                }
                [_, _, less, otherwise] if less == otherwise => less,
                _ => id,
            },
            _ => id,
        }
    }

    /// What a node does, with its operands resolved.
    pub fn form(&self, id: Id, loads: Loads) -> Form {
        let resolve = |id| self.resolve(id, loads);
        match self.nodes[id].form.clone() {
            Form::Binary(op, a, b) => Form::Binary(op, resolve(a), resolve(b)),
            Form::Entry { array, index, unpacked } => {
                Form::Entry { array, index: resolve(index), unpacked }
            }
            Form::Read(array, at) => Form::Read(array, resolve(at)),
            Form::If(Test::Equal, operands) => Form::If(Test::Equal, operands.map(resolve)),
            Form::If(Test::Less, operands) => match operands.map(resolve) {
                [a, b, less, otherwise] if [less, otherwise] == [a, b] => {
                    Form::Binary(Op::Min, a, b)
                }
                [a, b, less, otherwise] if [less, otherwise] == [b, a] => {
                    Form::Binary(Op::Max, a, b)
                }
                operands => Form::If(Test::Less, operands),
            },
            leaf => leaf,
        }
    }

    /// The nodes that the result needs, in order, with their operands resolved.
    pub fn in_use(&self, loads: Loads) -> Vec<(Id, Form)> {
        let (mut is_used, mut used) = (vec![false; self.nodes.len()], Vec::new());
        is_used[self.resolve(self.result, loads)] = true;
        for id in (0..self.nodes.len()).rev() {
            if is_used[id] {
                let form = self.form(id, loads);
                form.operands().into_iter().for_each(|operand| is_used[operand] = true);
                used.push((id, form));
            }
        }
        used.reverse();
        used
    }
}

struct Builder<'a> {
    limits: &'a [i128],
    shifter: Shifter,
    nodes: Vec<Node>,
    stages: Vec<(Stage, usize)>,
    /// The stage that is being built.
    stage: usize,
    by_form: BTreeMap<Form, Id>,
    /// The node for each expression that has been added, by the expression's address. The
    /// expression is kept, so that its address is not given to another.
    by_address: BTreeMap<*const Kind, (Id, Expr)>,
}

impl Builder<'_> {
    fn add(&mut self, expr: &Expr) -> Id {
        if let Some(&(id, _)) = self.by_address.get(&Rc::as_ptr(&expr.0)) {
            return id;
        }
        let id = match &*expr.0 {
            Kind::Parameter(place) => self.node(Form::Parameter(*place)),
            Kind::Round => self.node(Form::Round),
            Kind::Const(value) => self.node(Form::Const(*value)),
            Kind::Binary(op, a, b) => self.binary(*op, a, b),
            Kind::Join { high, low, bits } => self.add(&((high << *bits) | low)),
            Kind::Entry(array, at) => {
                let (index, unpacked) =
                    (self.add(at), self.add(&lower::unpacked(array, at, self.shifter)));
                self.narrow(unpacked, array.range);
                self.node(Form::Entry { array: array.clone(), index, unpacked })
            }
            Kind::Read(array, at) => {
                let at = self.add(at);
                self.node(Form::Read(array.clone(), at))
            }
            Kind::If(test, operands) => {
                let operands = operands.each_ref().map(|operand| self.add(operand));
                self.node(Form::If(*test, operands))
            }
            Kind::Named(name, inner) => {
                let id = self.add(inner);
                self.nodes[id].name = Some(self.stages[self.stage].0.qualify(name));
                id
            }
            Kind::Stage { stage, input, body } => self.stage(stage, input, body),
            Kind::Within(range, inner) => {
                let id = self.add(inner);
                self.narrow(id, *range);
                id
            }
        };
        self.by_address.insert(Rc::as_ptr(&expr.0), (id, expr.clone()));
        id
    }

    fn stage(&mut self, stage: &Stage, input: &Expr, body: &Expr) -> Id {
        self.add(input);
        let (outer, own) = (self.stage, self.stages.len());
        let (Stage { path: outer_path, .. }, outer_commented) = &self.stages[outer];
        let path = if stage.path.is_empty() { outer_path } else { &stage.path }.clone();
        let commented = if stage.comment.is_some() { own } else { *outer_commented };
        let about = |comment: &String| match comment.split_at_checked(1) {
            Some((first, rest)) if !path.is_empty() => {
                format!("For `{path}`: {}{rest}", first.to_lowercase())
            }
            _ => comment.clone(),
        };
        let comment = stage.comment.as_ref().map(about);
        self.stages.push((Stage { path, comment }, commented));
        self.stage = own;
        let id = self.add(body);
        self.stage = outer;
        id
    }

    fn binary(&mut self, op: Op, a: &Expr, b: &Expr) -> Id {
        let left = self.add(a);
        if let (Op::Shr, Shifter::Bytewise, Some(count)) = (op, self.shifter, b.constant()) {
            // The hint keeps the shifts from being merged again.
            let range = self.nodes[left].range;
            if let Some(quicker) = lower::right_shift(&a.clone().within(range), range, count as u32)
            {
                return self.add(&quicker);
            }
        }
        let right = self.add(b);
        self.node(Form::Binary(op, left, right))
    }

    fn narrow(&mut self, id: Id, hint: Range) {
        let range = &mut self.nodes[id].range;
        *range = Range { min: range.min.max(hint.min), max: range.max.min(hint.max) };
    }

    fn node(&mut self, form: Form) -> Id {
        if let Some(&id) = self.by_form.get(&form) {
            return id;
        }
        let range = self.inferred(&form);
        self.nodes.push(Node { form: form.clone(), name: None, stage: self.stage, range });
        self.by_form.insert(form, self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    fn inferred(&self, form: &Form) -> Range {
        let range = |id: Id| self.nodes[id].range;
        match *form {
            Form::Parameter(place) => Range { min: 0, max: self.limits[place] - 1 },
            Form::Round => Range::below(256),
            Form::Const(value) => Range::of([value]),
            Form::Binary(op, a, b) => inferred(op, range(a), range(b)),
            Form::Entry { unpacked, .. } => range(unpacked),
            Form::Read(ref array, _) => array.element.range(),
            Form::If(_, [_, _, less, otherwise]) => range(less).union(range(otherwise)),
        }
    }
}

/// A range that holds every result of `op`. It is cut off a little beyond 64 bits, since no more is
/// ever valid.
pub(super) fn inferred(op: Op, a: Range, b: Range) -> Range {
    const FAR: i128 = 1 << 65;
    if let Some(int) = op.wraps_in() {
        return int.range();
    }
    let bits = a.union(b).bits();
    let apply = |(a, b): (i128, i128)| match op {
        Op::Mul => a.saturating_mul(b),
        Op::Shl => a.saturating_mul(1 << b.clamp(0, 64)),
        Op::Shr => a >> b.clamp(0, 64),
        _ => op.apply(a, b),
    };
    let Range { min, max } = match op {
        Op::And if a.is_signed() => Range { min: 0, max: b.max },
        Op::And => Range { min: 0, max: a.max.min(b.max) },
        Op::Xor if a.union(b).is_signed() => Int { bits, is_signed: true }.range(),
        Op::Or | Op::Xor => Range { min: 0, max: mask(bits).min(a.max + b.max) },
        _ => Range::of([(a.min, b.min), (a.min, b.max), (a.max, b.min), (a.max, b.max)].map(apply)),
    };
    Range { min: min.clamp(-FAR, FAR), max: max.clamp(-FAR, FAR) }
}
