//! Chooses which nodes of a look-up get lines of their own, and writes operators with their brackets.

use crate::pack::ir::{Array, Form, Graph, Id, Loads, Op};
use alloc::{format, string::String, sync::Arc, vec, vec::Vec};

/// The most operations on one line of generated code.
const LONGEST: usize = 6;
/// The most operations in a subscript. These do not count towards the line's limit.
const LONGEST_SUBSCRIPT: usize = 2;

/// A look-up as a language sees it: named lines, and then a result.
pub struct Program<'a> {
    pub graph: &'a Graph,
    loads: Loads,
    parameters: &'a [&'a str],
    /// The nodes that the result needs, in order.
    used: Vec<(Id, Form)>,
    names: Vec<Option<String>>,
}

pub struct Line<'a> {
    pub id: Id,
    pub name: &'a str,
    /// The comment of the line's stage, if this is the stage's first line.
    pub comment: Option<&'a str>,
}

impl<'a> Program<'a> {
    /// Splits a look-up into lines. `must_name` gives those operands of a node that the language
    /// can only take by name.
    pub fn new(
        graph: &'a Graph,
        loads: Loads,
        parameters: &'a [&'a str],
        must_name: fn(&Self, Id) -> Vec<Id>,
    ) -> Self {
        let (count, used) = (graph.nodes.len(), graph.in_use(loads));
        let mut program =
            Self { graph, loads, parameters, used: used.clone(), names: vec![None; count] };
        // Of the names that stand for one value, the outermost comes last and says most.
        let mut wishes = vec![None; count];
        for (id, node) in graph.nodes.iter().enumerate() {
            let wish = &mut wishes[graph.resolve(id, loads)];
            *wish = node.name.as_deref().or(*wish);
        }
        let mut uses = vec![0; count];
        uses[program.result()] = 1;
        for (id, form) in &used {
            for operand in form.operands().into_iter().chain(must_name(&program, *id)) {
                uses[operand] += 1;
            }
        }

        let mut lengths = vec![0; count];
        for (id, form) in used {
            let mut operands = form.operands();
            operands.sort_by_key(|&operand| lengths[operand]);
            lengths[id] = operands.iter().map(|&operand| lengths[operand]).sum::<usize>() + 1;
            let is_a_load = matches!(form, Form::Read(..) | Form::Entry { .. });
            let most = if is_a_load { 1 + LONGEST_SUBSCRIPT } else { LONGEST };
            while let Some(longest) = operands.pop().filter(|_| lengths[id] > most) {
                lengths[id] -= core::mem::take(&mut lengths[longest]);
                program.name(longest, None);
            }
            if is_a_load {
                lengths[id] = 0;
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
        let stem = wish.map_or_else(|| self.description(id), String::from);
        self.names[id] = Some(self.free_name(&stem, |_| true));
    }

    /// A name that no node has and that passes `is_free`: `stem`, or else `second_stem` and so on.
    pub fn free_name(&self, stem: &str, is_free: impl Fn(&str) -> bool) -> String {
        let ordinals =
            ["", "second_", "third_", "fourth_"].map(|ordinal| format!("{ordinal}{stem}"));
        let mut names = ordinals.into_iter().chain((5..).map(|number| format!("{stem}_{number}")));
        let is_taken = |name: &str| self.has(name) || self.parameters.contains(&name);
        names.find(|name| !is_taken(name) && is_free(name)).unwrap_or_default()
    }

    /// A name for a value that no step has named: by its use, or else by how it is made.
    fn description(&self, id: Id) -> String {
        let indexed = self.used.iter().find_map(|(_, form)| match form {
            Form::Entry { array, index: at, .. } | Form::Read(array, at) if *at == id => {
                Some(array)
            }
            _ => None,
        });
        if id == self.result() {
            return "result".into();
        } else if let Some(array) = indexed {
            return format!("{}_index", array.name);
        }
        let noun = match self.form(id) {
            Form::Binary(op, ..) => match op {
                Op::Add => "sum",
                Op::Sub => "difference",
                Op::Mul | Op::WrappingMul32 | Op::WrappingMul64 => "product",
                Op::And => "low_bits",
                Op::Shr => "high_bits",
                Op::Shl => "shifted",
                Op::Or => "joined",
                Op::Xor => "mixed",
                Op::Min => "lesser",
                Op::Max => "greater",
            },
            Form::If(_, _) => "chosen",
            _ => "stored",
        };
        self.graph.stages[self.graph.nodes[id].stage].0.qualify(noun)
    }

    pub fn result(&self) -> Id {
        self.graph.resolve(self.graph.result, self.loads)
    }

    pub fn form(&self, id: Id) -> Form {
        self.graph.form(id, self.loads)
    }

    /// What each node in use does.
    pub fn forms(&self) -> impl Iterator<Item = Form> {
        self.used.iter().map(|(_, form)| form.clone())
    }

    /// The operands of a comparison, which are written twice or are clearer by name.
    pub fn compared(&self, id: Id) -> Vec<Id> {
        match self.form(id) {
            Form::Binary(Op::Min | Op::Max, a, b) => vec![a, b],
            Form::If(_, [left, right, ..]) if id == self.result() => vec![left, right],
            Form::If(_, [left, right, ..]) => vec![left, right, id],
            _ => Vec::new(),
        }
    }

    /// Whether a node is used only to read an array, at its value or at a constant distance from
    /// it.
    pub fn is_only_a_subscript(&self, id: Id) -> bool {
        let mut users = self.used.iter().filter(|(_, form)| form.operands().contains(&id));
        id != self.result()
            && users.all(|(user, form)| match *form {
                Form::Read(..) => true,
                Form::Binary(Op::Add, _, step) => {
                    let is_forward = self.graph.constant(step).is_some_and(|it| it > 0);
                    is_forward && self.name_of(*user).is_none() && self.is_only_a_subscript(*user)
                }
                _ => false,
            })
    }

    /// A subscript as the node that it starts from, and the constant that is added to that.
    pub fn start_and_step(&self, at: Id) -> (Id, i128) {
        match (self.name_of(at), self.form(at)) {
            (None, Form::Binary(Op::Add, start, step)) => {
                self.graph.constant(step).map_or((at, 0), |step| (start, step))
            }
            _ => (at, 0),
        }
    }

    /// The array and the subscript, if `id` joins two bytes that lie side by side, lower first.
    pub fn pair_of_bytes(&self, id: Id) -> Option<(Arc<Array>, Id)> {
        let inline = |id| self.name_of(id).is_none().then(|| self.form(id));
        let Form::Binary(Op::Or, low, high) = self.form(id) else { return None };
        let Form::Read(array, at) = inline(low)? else { return None };
        let Form::Binary(Op::Shl, next, count) = inline(high)? else { return None };
        let Form::Read(next_array, next_at) = inline(next)? else { return None };
        let is_next = next_array == array && self.start_and_step(next_at) == (at, 1);
        let is_above = array.element.bits == 8 && self.graph.constant(count) == Some(8);
        (is_next && is_above && !array.element.is_signed).then_some((array, at))
    }

    pub fn name_of(&self, id: Id) -> Option<&str> {
        self.names[id].as_deref()
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().flatten().any(|taken| taken == name)
    }

    /// The lines to write before the result, in order.
    pub fn lines(&self) -> Vec<Line<'_>> {
        let is_computed = |&id: &Id| !matches!(self.form(id), Form::Parameter(_) | Form::Round);
        let (mut lines, mut explained) = (Vec::new(), Vec::new());
        for id in (0..self.names.len()).filter(is_computed) {
            let Some(name) = self.name_of(id) else { continue };
            let stage = self.stage_of(id);
            let comment = self.comment_of(stage).filter(|_| !explained.contains(&stage));
            explained.push(stage);
            lines.push(Line { id, name, comment });
        }
        lines
    }

    /// The comment of the result's stage, if no line has had it.
    pub fn last_comment(&self) -> Option<&str> {
        let stage = self.stage_of(self.result());
        let is_new = self.lines().iter().all(|line| self.stage_of(line.id) != stage);
        self.comment_of(stage).filter(|_| is_new)
    }

    /// The nearest stage around a node that has a comment.
    fn stage_of(&self, id: Id) -> usize {
        self.graph.stages[self.graph.nodes[id].stage].1
    }

    fn comment_of(&self, stage: usize) -> Option<&str> {
        self.graph.stages[stage].0.comment.as_deref()
    }
}

/// A piece of an expression in some language.
#[derive(Clone)]
pub struct Code {
    pub text: String,
    /// The code's outermost operator. It is `None` if the code binds as tightly as a name does.
    pub op: Option<Op>,
}

impl Code {
    pub fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), op: None }
    }

    /// A conditional expression, which binds less tightly than all else.
    pub fn choice(text: String) -> Self {
        Self { text, op: Some(Op::Min) }
    }

    /// This code and `right`, with an operator between them. Brackets go wherever operators differ,
    /// except for a product in a sum, since the languages and their readers disagree on other
    /// precedences.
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

/// The symbol for `op` that all four languages share. For `min` and `max` it is the symbol of the
/// comparison.
pub fn symbol(op: Op) -> &'static str {
    match op {
        Op::Add => "+",
        Op::Sub => "-",
        Op::Mul | Op::WrappingMul32 | Op::WrappingMul64 => "*",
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
        Op::WrappingMul32 | Op::WrappingMul64 => true,
        Op::Shr => value > 63,
        _ => false,
    }
}
