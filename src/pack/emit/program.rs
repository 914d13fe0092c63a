//! Chooses which nodes of a look-up get lines of their own, and writes operators with their brackets.

use crate::pack::ir::{Form, Graph, Id, Loads, Op};
use alloc::{format, string::String, vec, vec::Vec};

/// The most operations on one line.
const LONGEST: usize = 5;

/// A look-up as a language sees it: named lines, and then a result.
pub struct Program<'a> {
    pub graph: &'a Graph,
    loads: Loads,
    parameters: &'a [&'a str],
    names: Vec<Option<String>>,
}

impl<'a> Program<'a> {
    /// `must_name` gives those operands of a node that the language can only take by name.
    pub fn new(
        graph: &'a Graph,
        loads: Loads,
        parameters: &'a [&'a str],
        must_name: fn(&Self, Id) -> Vec<Id>,
    ) -> Self {
        let count = graph.nodes.len();
        let mut program = Self { graph, loads, parameters, names: vec![None; count] };
        let mut wishes = vec![None; count];
        for (id, node) in graph.nodes.iter().enumerate() {
            let wish = &mut wishes[graph.resolve(id, loads)];
            *wish = wish.or(node.name.as_deref());
        }
        let (used, mut uses) = (graph.in_use(loads), vec![0; count]);
        uses[program.result()] = 1;
        for (id, form) in &used {
            form.operands()
                .into_iter()
                .chain(must_name(&program, *id))
                .for_each(|operand| uses[operand] += 1);
        }

        let mut lengths = vec![0; count];
        for (id, form) in used {
            let mut operands = form.operands();
            operands.sort_by_key(|&operand| lengths[operand]);
            lengths[id] = operands.iter().map(|&operand| lengths[operand]).sum::<usize>() + 1;
            while let Some(longest) = operands.pop().filter(|_| lengths[id] > LONGEST) {
                lengths[id] -= core::mem::take(&mut lengths[longest]);
                program.name(longest, None);
            }
            match form {
                Form::Parameter(place) => program.names[id] = Some(parameters[place].into()),
                Form::Round => program.names[id] = Some("round".into()),
                Form::Const(_) => {}
                _ if id == program.result() && uses[id] == 1 => {}
                _ if uses[id] > 1 || wishes[id].is_some() => program.name(id, wishes[id]),
                _ => continue,
            }
            lengths[id] = 0;
        }
        program
    }

    fn name(&mut self, id: Id, wish: Option<&str>) {
        if self.names[id].is_some() || matches!(self.form(id), Form::Const(_)) {
            return;
        }
        let is_a_place = self.forms().any(
            |form| matches!(form, Form::Entry { index: at, .. } | Form::Read(_, at) if at == id),
        );
        let stem = wish.unwrap_or(if is_a_place { "at" } else { "part" });
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        let mut names = [String::from(stem)].into_iter().chain(numbered);
        self.names[id] = names.find(|name| !self.has(name) && !self.parameters.contains(&&**name));
    }

    pub fn result(&self) -> Id {
        self.graph.resolve(self.graph.result, self.loads)
    }

    pub fn form(&self, id: Id) -> Form {
        self.graph.form(id, self.loads)
    }

    /// What each node in use does.
    pub fn forms(&self) -> impl Iterator<Item = Form> {
        self.graph.in_use(self.loads).into_iter().map(|(_, form)| form)
    }

    /// The operands of a comparison, which are written twice or are clearer by name.
    pub fn compared(&self, id: Id) -> Vec<Id> {
        match self.form(id) {
            Form::Binary(Op::Min | Op::Max, a, b) => vec![a, b],
            Form::IfLess([left, right, ..]) => vec![left, right, id],
            _ => Vec::new(),
        }
    }

    pub fn name_of(&self, id: Id) -> Option<&str> {
        self.names[id].as_deref()
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().flatten().any(|taken| taken == name)
    }

    /// The lines to write before the result, in order.
    pub fn lines(&self) -> impl Iterator<Item = (Id, &str)> {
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
