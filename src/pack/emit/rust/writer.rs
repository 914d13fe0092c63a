//! The statements of a look-up in Rust.

use super::bounds::evident_max;
use super::{character, decimal, hexadecimal, holds_results, keyword};
use super::{name_of, names, result_type, type_name};
use crate::pack::emit::Function;
use crate::pack::emit::function::ROW;
use crate::pack::emit::program::{Code, Program, is_pattern, symbol};
use crate::pack::emit::text::{HOT, assignment, comment};
use crate::pack::ir::{Array, Form, Id, Int, Loads, Op, Otherwise, Test, Type};
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use core::cell::{Cell, RefCell};

const NEVER_REACHED: &str = "\
// No read is out of bounds. Saying what it would give leaves no path to a panic.
#[cold]
#[inline]
const fn never_reached() {}
";

/// The helper that reads two bytes that lie side by side. One test for both lets the compiler load
/// them as one.
const READ_PAIR: &str = "\
#[inline]
const fn read_pair(bytes: &[u8], at: usize) -> u16 {
    if at >= bytes.len() - 1 { never_reached(); return 0; }
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}
";

struct Value {
    code: Code,
    /// The value's type. A literal has none, and takes the type that is asked of it.
    int: Option<Int>,
}

pub struct Writer<'a> {
    function: &'a Function<'a>,
    program: Program<'a>,
    /// The lints that would object to something harmless, such as a cast that the ranges show to be safe.
    allowed: RefCell<BTreeSet<&'static str>>,
    /// The types of element that are read where the compiler cannot see the bounds.
    checked: RefCell<BTreeSet<Int>>,
    /// Whether some read takes two bytes at once.
    reads_pairs: Cell<bool>,
}

impl<'a> Writer<'a> {
    pub fn new(function: &'a Function) -> Self {
        let program =
            Program::new(&function.look_up.graph, Loads::Elements, function.inputs(), must_name);
        let (allowed, checked, reads_pairs) = Default::default();
        Self { function, program, allowed, checked, reads_pairs }
    }

    /// The lints that [`Self::statements`] has found a need to allow.
    pub fn allowed_lints(&self) -> Vec<&'static str> {
        self.allowed.borrow().iter().copied().collect()
    }

    pub fn statements(&self) -> String {
        let mut statements = self.early_returns() + &self.inputs();
        for line in self.program.lines() {
            statements.extend(line.comment.map(|it| comment("//", it)));
            let value = self.compute(line.id);
            let value = if self.is_a_usize(line.id) { self.as_usize(value) } else { value.code };
            statements += &assignment(&format!("let {}", line.name), &value.text);
            // Clippy finds `level12_block` too like `level2_block`.
            if line.name.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() > 1) {
                self.allowed.borrow_mut().insert("clippy::similar_names");
            }
        }
        statements.extend(self.program.last_comment().map(|it| comment("//", it)));
        statements += &match self.program.form(self.program.result()) {
            Form::Const(value) => self.constant_result(value),
            _ => self.as_the_result(self.use_of(self.program.result())),
        };
        let converter =
            self.function.names.map_or(String::new(), |it| names::converter(self.function, it));
        self.readers() + &converter + &statements
    }

    fn readers(&self) -> String {
        let mut readers = String::new();
        for element in self.checked.borrow().iter().copied().map(type_name) {
            readers += &format!(
                "#[inline]\nconst fn read_{element}(array: &[{element}], at: usize) -> {element} {{\n    \
                 if at < array.len() {{ array[at] }} else {{ never_reached(); 0 }}\n}}\n"
            );
        }
        readers.extend(self.reads_pairs.get().then_some(READ_PAIR));
        let opening = if readers.is_empty() { "" } else { NEVER_REACHED };
        [opening, &readers].concat().replace("const fn", keyword(self.function))
    }

    fn early_returns(&self) -> String {
        let (look_up, given) = (self.function.look_up, self.function.index_type());
        let number = |name: &str| match given {
            Type::Char => {
                Value { code: cast(&Code::atom(name), "u32"), int: Some(Type::U32.int()) }
            }
            _ => Value { code: Code::atom(name), int: Some(given.int()) },
        };
        let (index, mut statements) = (self.function.signature.parameters[0], String::new());
        if let Some(hot) = &look_up.hot {
            self.allow_cast(given.int(), Type::U32.int());
            let at = if given == Type::Usize { index.into() } else { format!("{index} as usize") };
            let code = Code::atom(format!("{}[{at}]", name_of(self.function, hot)));
            let read = match holds_results(self.function, hot) {
                true => code.text,
                false => self.as_the_result(Value { code, int: Some(hot.element) }),
            };
            let test = format!("{} < {}", number(index).code.tight(), decimal(hot.len as i128));
            statements += &format!("// {HOT}\nif {test} {{\n    return {read};\n}}\n");
        }
        let is_past = |(name, end): (&str, i128)| match end {
            1 => format!("{} != 0", number(name).code.text),
            _ => format!("{} > {}", number(name).code.text, decimal(end - 1)),
        };
        let guarded = self.function.limits().filter(|&(_, end)| end <= given.range().max);
        let tests: Vec<String> = guarded.map(is_past).collect();
        if !tests.is_empty() {
            let otherwise = match look_up.otherwise {
                Otherwise::Value(value) => self.constant_result(value),
                Otherwise::Index if result_type(self.function) == given.name() => index.into(),
                Otherwise::Index if given == Type::Usize => {
                    format!("{index} as {}", result_type(self.function))
                }
                Otherwise::Index => self.as_the_result(number(index)),
            };
            statements += &format!("if {} {{\n    return {otherwise};\n}}\n", tests.join(" || "));
        }
        statements
    }

    /// The statements that give each input of the graph its narrowest type.
    fn inputs(&self) -> String {
        let (given, narrowest) = (self.function.input_type(), self.function.narrowest_input_type());
        let call = |first_stage| format!("let {ROW} = {first_stage}(index);\n");
        let mut statements = self.function.first_stage().map_or(String::new(), call);
        for name in self.function.inputs() {
            if !self.program.has(name) {
                statements += &format!("let _ = {name};\n");
            } else if given != narrowest {
                self.allow_cast(given.int(), narrowest.int());
                statements += &format!("let {name} = {name} as {};\n", narrowest.name());
            }
        }
        statements
    }

    fn constant_result(&self, value: i128) -> String {
        match (self.function.names, self.function.result_type()) {
            (Some(names), _) => names::constant(names, value),
            (None, Type::Char) => format!("'\\u{{{value:x}}}'"),
            (None, Type::Bool) => format!("{}", value != 0),
            _ => decimal(value),
        }
    }

    fn as_the_result(&self, value: Value) -> String {
        match (self.function.signature.declared, self.function.result_type()) {
            _ if self.function.names.is_some() => format!("named({})", self.as_usize(value).text),
            (None, Type::Char) => character(&self.convert(value, Type::U32.int()).text),
            (Some(name), _) => {
                // The type may have as few as 32 bits, as far as clippy knows.
                let to = Int { bits: 32, is_signed: name == "isize" };
                value.int.into_iter().for_each(|from| self.allow_cast(from, to));
                cast(&value.code, name).text
            }
            (None, Type::Bool) => format!("{} != 0", value.code.tight()),
            (None, integer) => self.convert(value, integer.int()).text,
        }
    }

    /// Whether a node is a line that is converted to `usize` once, for all the reads at it.
    fn is_a_usize(&self, id: Id) -> bool {
        let is_a_line = self.program.name_of(id).is_some()
            && !matches!(self.program.form(id), Form::Parameter(_));
        is_a_line
            && !self.program.graph.range(id).is_signed()
            && self.program.is_only_a_subscript(id)
    }

    fn as_usize(&self, Value { code, int }: Value) -> Code {
        let Some(from) = int else { return code };
        self.allow_cast(from, Type::U32.int());
        cast(&code, "usize")
    }

    fn subscript(&self, at: Id) -> Code {
        match (self.program.name_of(at), self.program.start_and_step(at)) {
            (Some(name), _) if self.is_a_usize(at) => Code::atom(name),
            (_, (start, step @ 1..)) if !self.program.graph.range(start).is_signed() => {
                self.subscript(start).infix(Op::Add, "+", &Code::atom(decimal(step)))
            }
            _ => self.as_usize(self.use_of(at)),
        }
    }

    /// One read of two bytes that lie side by side, if that is what `id` joins.
    fn pair(&self, id: Id) -> Option<Value> {
        let (array, at) = self.program.pair_of_bytes(id)?;
        self.reads_pairs.set(true);
        let code =
            format!("read_pair(&{}, {})", name_of(self.function, &array), self.subscript(at).text);
        Some(Value { code: Code::atom(code), int: self.type_of(id) })
    }

    fn read(&self, array: &Array, at: Id) -> Code {
        let (name, place) = (name_of(self.function, array), self.subscript(at));
        let max = evident_max(&self.program, &self.function.look_up.shape.limits(), at);
        if max.is_some_and(|max| max < array.elements.len() as i128) {
            return Code::atom(format!("{name}[{}]", place.text));
        }
        self.checked.borrow_mut().insert(array.element);
        Code::atom(format!("read_{}(&{name}, {})", type_name(array.element), place.text))
    }

    /// The type that a node is computed in. A line keeps it, so that no cast goes there and back.
    fn type_of(&self, id: Id) -> Option<Int> {
        match self.program.form(id) {
            Form::Const(_) => None,
            Form::Parameter(_) => Some(self.function.narrowest_input_type().int()),
            Form::Read(array, _) => Some(array.element),
            _ if self.program.pair_of_bytes(id).is_some() => Some(Type::U16.int()),
            _ if self.program.graph.unsigned_of(id).is_some() => {
                Some(self.program.graph.working_range(id).int())
            }
            Form::Binary(op, ..) if op.wraps_in().is_some() => op.wraps_in(),
            Form::Binary(op, a, b) => {
                let needed = self.program.graph.working_range(id);
                let right = self.type_of(b).filter(|_| !matches!(op, Op::Shl | Op::Shr));
                let at_hand = [self.type_of(a), right].into_iter().flatten();
                Some(at_hand.filter(|int| int.holds(needed)).min().unwrap_or(needed.int()))
            }
            Form::If(_, _) => Some(self.program.graph.working_range(id).int()),
            Form::Round | Form::Entry { .. } => Some(self.program.graph.range(id).int()),
        }
    }

    fn use_of(&self, id: Id) -> Value {
        match self.program.name_of(id) {
            Some(name) => Value { code: Code::atom(name), int: self.type_of(id) },
            None => self.compute(id),
        }
    }

    fn compute(&self, id: Id) -> Value {
        if let Some(pair) = self.pair(id) {
            return pair;
        }
        let int = self.type_of(id);
        let code = match (self.program.form(id), int) {
            (Form::Binary(_, signed, _), Some(int))
                if self.program.graph.unsigned_of(id).is_some() =>
            {
                self.convert(self.use_of(signed), int)
            }
            (Form::Const(value), _) => Code::atom(decimal(value)),
            (Form::Binary(op, a, b), Some(int)) => self.binary(op, a, b, int),
            (Form::If(test, operands), Some(int)) => self.choice(test, operands, int),
            (Form::Read(array, at), _) => self.read(&array, at),
            _ => return self.use_of(id),
        };
        Value { code, int }
    }

    fn binary(&self, op: Op, a: Id, b: Id, int: Int) -> Code {
        let operand = |id| match self.program.form(id) {
            Form::Const(value) if is_pattern(op, value) => Code::atom(hexadecimal(value)),
            _ => self.convert(self.use_of(id), int),
        };
        let mut left = operand(a);
        match op {
            Op::Min | Op::Max => {
                let (tight, left, right) = (left.tight(), left.text, operand(b).text);
                Code::choice(format!(
                    "if {tight} {} {right} {{ {left} }} else {{ {right} }}",
                    symbol(op)
                ))
            }
            Op::WrappingMul32 | Op::WrappingMul64 => {
                Code::atom(format!("{}.wrapping_mul({})", left.tight(), operand(b).text))
            }
            Op::Shl | Op::Shr => {
                if self.type_of(a).is_none() {
                    left.text += &format!("_{}", type_name(int));
                }
                left.infix(op, symbol(op), &self.use_of(b).code)
            }
            _ => left.infix(op, symbol(op), &operand(b)),
        }
    }

    fn choice(&self, test: Test, [left, right, less, otherwise]: [Id; 4], int: Int) -> Code {
        let graph = self.program.graph;
        let compared = graph.range(left).union(graph.range(right)).int();
        let [left, right] = [left, right].map(|id| self.convert(self.use_of(id), compared).tight());
        let [less, otherwise] = [less, otherwise].map(|id| match self.use_of(id) {
            Value { code, int: None } => format!("{}_{}", code.text, type_name(int)),
            value => self.convert(value, int).text,
        });
        Code::choice(format!(
            "if {left} {} {right} {{ {less} }} else {{ {otherwise} }}",
            test.symbol()
        ))
    }

    fn convert(&self, value: Value, int: Int) -> Code {
        let Some(from) = value.int.filter(|&from| from != int) else { return value.code };
        self.allow_cast(from, int);
        cast(&value.code, &type_name(int))
    }

    fn allow_cast(&self, from: Int, to: Int) {
        let lints = [
            (from.bits > to.bits, "clippy::cast_possible_truncation"),
            (from.is_signed && !to.is_signed, "clippy::cast_sign_loss"),
            (!from.is_signed && to.is_signed && from.bits == to.bits, "clippy::cast_possible_wrap"),
        ];
        self.allowed.borrow_mut().extend(lints.iter().filter(|it| it.0).map(|it| it.1));
    }
}

/// The expression `code as to`. A cast is given the brackets of a product, so that no `<` can
/// follow its type.
fn cast(code: &Code, to: &str) -> Code {
    Code { text: format!("{} as {to}", code.tight()), op: Some(Op::Mul) }
}

/// The operands that need a name. The result gets none, since clippy objects to that.
fn must_name(program: &Program, id: Id) -> Vec<Id> {
    program.compared(id).into_iter().filter(|&it| it != program.result()).collect()
}
