//! Chooses which nodes of a look-up become named program, and writes operators with their brackets.

use crate::pack::ir::{Form, Id, LookUp, Op};
use alloc::{format, string::String, vec, vec::Vec};

/// The most operations in one step that has no name of its own.
const LONGEST: usize = 5;

/// How a language gets at an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loads {
    Bytes,
    Entries,
}

/// A look-up as a language sees it.
pub struct Program<'a> {
    pub look_up: &'a LookUp,
    loads: Loads,
    parameters: &'a [&'a str],
    names: Vec<Option<String>>,
    is_used: Vec<bool>,
}

impl<'a> Program<'a> {
    /// `must_name` gives those operands of a node that the language can only take by name.
    pub fn new(
        look_up: &'a LookUp,
        loads: Loads,
        parameters: &'a [&'a str],
        must_name: fn(&Self, Id) -> Vec<Id>,
    ) -> Self {
        let count = look_up.nodes.len();
        let mut program =
            Self { look_up, loads, parameters, names: vec![None; count], is_used: vec![] };
        let (mut uses, mut wishes) = (vec![0; count], vec![None; count]);
        for (id, node) in look_up.nodes.iter().enumerate() {
            let wish = &mut wishes[program.resolve(id)];
            *wish = wish.or(node.name.as_deref());
        }
        uses[program.result()] = 1;
        for id in (0..count).rev() {
            if uses[id] > 0 {
                program.operands(id).into_iter().for_each(|operand| uses[operand] += 1);
                must_name(&program, id).into_iter().for_each(|operand| uses[operand] += 1);
            }
        }

        let mut lengths = vec![0; count];
        for id in (0..count).filter(|&id| uses[id] > 0) {
            let mut operands = program.operands(id);
            operands.sort_by_key(|&operand| lengths[operand]);
            lengths[id] = operands.iter().map(|&operand| lengths[operand]).sum::<usize>() + 1;
            while let Some(longest) = operands.pop().filter(|_| lengths[id] > LONGEST) {
                lengths[id] -= core::mem::take(&mut lengths[longest]);
                program.name(longest, None);
            }
            match program.form(id) {
                Form::Parameter(place) => program.names[id] = Some(parameters[place].into()),
                Form::Round => program.names[id] = Some("round".into()),
                Form::Const(_) => {}
                _ if id == program.result() && uses[id] == 1 => {}
                _ if uses[id] > 1 || wishes[id].is_some() => program.name(id, wishes[id]),
                _ => continue,
            }
            lengths[id] = 0;
        }
        program.is_used = uses.iter().map(|&uses| uses > 0).collect();
        program
    }

    fn name(&mut self, id: Id, wish: Option<&str>) {
        if self.names[id].is_some() || matches!(self.form(id), Form::Const(_)) {
            return;
        }
        let stem = wish.unwrap_or(if self.is_a_place(id) { "at" } else { "part" });
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        let mut names = [String::from(stem)].into_iter().chain(numbered);
        self.names[id] = names.find(|name| !self.has(name) && !self.parameters.contains(&&**name));
    }

    fn is_a_place(&self, id: Id) -> bool {
        self.look_up.nodes.iter().any(|node| match node.form {
            Form::Entry { index: at, .. } | Form::Read { at, .. } => self.resolve(at) == id,
            _ => false,
        })
    }

    /// The node that stands for `id`: an entry's bytes, or the operand of a needless operation.
    fn resolve(&self, id: Id) -> Id {
        let range = |id| self.look_up.range(id);
        match self.look_up.nodes[id].form {
            Form::Entry { unpacked, .. } if self.loads == Loads::Bytes => self.resolve(unpacked),
            Form::Binary(Op::And, a, b)
                if !range(a).is_signed() && self.mask_bits(b) >= Some(range(a).bits()) =>
            {
                self.resolve(a)
            }
            Form::Binary(op @ (Op::Min | Op::Max), a, b) => {
                let [a, b] = [a, b].map(|id| self.resolve(id));
                let (lower, higher) = if range(a).max <= range(b).min { (a, b) } else { (b, a) };
                match a == b || range(lower).max <= range(higher).min {
                    true if op == Op::Min => lower,
                    true => higher,
                    false => id,
                }
            }
            _ => id,
        }
    }

    /// `n`, if this is the constant with its `n` lowest bits set.
    pub fn mask_bits(&self, id: Id) -> Option<u32> {
        let Form::Const(mask) = self.look_up.nodes[id].form else { return None };
        (mask > 0 && mask & (mask + 1) == 0).then(|| mask.count_ones())
    }

    pub fn result(&self) -> Id {
        self.resolve(self.look_up.result)
    }

    /// What a node does, with its operands resolved.
    pub fn form(&self, id: Id) -> Form {
        match self.look_up.nodes[id].form.clone() {
            Form::Binary(op, a, b) => Form::Binary(op, self.resolve(a), self.resolve(b)),
            Form::Entry { array, index, unpacked } => {
                Form::Entry { array, index: self.resolve(index), unpacked }
            }
            Form::Read { bytes, is_signed, at } => {
                Form::Read { bytes, is_signed, at: self.resolve(at) }
            }
            leaf => leaf,
        }
    }

    fn operands(&self, id: Id) -> Vec<Id> {
        match self.form(id) {
            Form::Binary(_, a, b) => vec![a, b],
            Form::Entry { index: at, .. } | Form::Read { at, .. } => vec![at],
            _ => Vec::new(),
        }
    }

    /// The operands that are written twice by a language with no `min` and `max` to call.
    pub fn compared(&self, id: Id) -> Vec<Id> {
        if matches!(self.form(id), Form::Binary(Op::Min | Op::Max, ..)) {
            self.operands(id)
        } else {
            Vec::new()
        }
    }

    pub fn name_of(&self, id: Id) -> Option<&str> {
        self.names[id].as_deref()
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().flatten().any(|taken| taken == name)
    }

    /// What each node in use does.
    pub fn forms(&self) -> impl Iterator<Item = Form> {
        (0..self.names.len()).filter(|&id| self.is_used[id]).map(|id| self.form(id))
    }

    /// The program to write before the result, in order.
    pub fn named(&self) -> impl Iterator<Item = (Id, &str)> {
        let is_computed = |&id: &Id| !matches!(self.form(id), Form::Parameter(_) | Form::Round);
        (0..self.names.len()).filter(is_computed).filter_map(|id| Some((id, self.name_of(id)?)))
    }
}

/// A piece of an expression in some language.
#[derive(Clone)]
pub struct Code {
    pub text: String,
    /// Its outermost operator. It has none if it binds as tightly as a name does.
    pub op: Option<Op>,
}

impl Code {
    pub fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), op: None }
    }

    /// A conditional, which binds less tightly than all else.
    pub fn choice(text: String) -> Self {
        Self { text, op: Some(Op::Min) }
    }

    /// Brackets go wherever operators differ, but for a product in a sum. The languages disagree
    /// on the rest, and so do their readers.
    pub fn infix(&self, op: Op, symbol: &str, right: &Self) -> Self {
        let is_sum = |op| matches!(op, Op::Add | Op::Sub);
        let binds = |inner: Op| is_sum(op) && inner == Op::Mul;
        let chains = |inner: Op| match op {
            Op::Shl | Op::Shr => false,
            _ => inner == op || (is_sum(inner) && is_sum(op)),
        };
        let left = self.bracketed_unless(|inner| binds(inner) || chains(inner));
        Self { text: format!("{left} {symbol} {}", right.bracketed_unless(binds)), op: Some(op) }
    }

    pub fn tight(&self) -> String {
        self.bracketed_unless(|_| false)
    }

    fn bracketed_unless(&self, is_safe: impl Fn(Op) -> bool) -> String {
        if self.op.is_none_or(is_safe) { self.text.clone() } else { format!("({})", self.text) }
    }
}

/// The symbol that all four languages share. For `min` and `max` it is that of the comparison.
pub fn symbol(op: Op) -> &'static str {
    match op {
        Op::Add => "+",
        Op::Sub => "-",
        Op::Mul => "*",
        Op::And => "&",
        Op::Or => "|",
        Op::Xor => "^",
        Op::Shl => "<<",
        Op::Shr => ">>",
        Op::Min => "<",
        Op::Max => ">",
    }
}

/// Whether a constant reads better in hexadecimal, as the operand of `op`.
pub fn is_pattern(op: Op, value: i128) -> bool {
    match op {
        Op::And | Op::Or | Op::Xor => value > 9 && value != 15,
        Op::Shr => value > 63,
        _ => false,
    }
}
