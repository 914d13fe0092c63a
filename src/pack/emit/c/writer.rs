//! The statements of a look-up in C, with a type for each that is right wherever `int` has 16 bits or more.

use super::function::{result_type, takes_unsigned};
use super::{File, Storage, comment, type_name};
use crate::pack::emit::program::{Code, Program, is_pattern, symbol};
use crate::pack::emit::text::{assignment, hex_digits};
use crate::pack::ir::{Array, Form, Graph, Id, Int, Loads, Op, Range, Test, Type};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::cell::RefCell;

/// `int`, as far as C promises it.
const INT: Int = Int { bits: 16, is_signed: true };

/// The types that arithmetic may be done in. Of two, the later is what both operands become.
///
/// Where `int` has 32 bits the first three are all `int`, which holds whatever each of them does.
fn arithmetic_types() -> impl Iterator<Item = Int> {
    [16, 32, 64].into_iter().flat_map(|bits| [true, false].map(|is_signed| Int { bits, is_signed }))
}

fn narrowest_for(range: Range) -> Int {
    arithmetic_types().find(|int| int.holds(range)).unwrap_or(range.int())
}

fn rank(int: Int) -> (u32, bool) {
    (int.bits, !int.is_signed)
}

pub struct Value {
    pub code: Code,
    /// Its type in arithmetic.
    int: Int,
    /// The values that a compiler can see it to be within, so that it converts with no warning.
    evident: Range,
}

impl Value {
    fn of_type(code: Code, int: Int) -> Self {
        Self { code, int: if int.bits < 16 { INT } else { int }, evident: int.range() }
    }

    fn cast(&self, int: Int) -> Self {
        Self::of_type(Code::atom(format!("({}){}", type_name(int), self.code.tight())), int)
    }
}

pub struct Writer<'a> {
    file: &'a File<'a>,
    program: Program<'a>,
    /// Whether each line of up to 16 bits is an `unsigned`. That is no narrower anywhere, and with nothing
    /// negative about, a wider unsigned type changes no value.
    uses_unsigned: bool,
    /// Whether no value is negative.
    is_natural: bool,
    pointers: RefCell<Vec<Pointer>>,
}

/// A pointer to the first byte of an entry. gcc joins the reads through it, as it would not by subscripts.
struct Pointer {
    array: Arc<Array>,
    start: Id,
    name: String,
    /// It is taken when it is written out.
    declaration: Option<String>,
}

impl<'a> Writer<'a> {
    pub fn new(file: &'a File, graph: &'a Graph) -> Self {
        let program =
            Program::new(graph, Loads::Elements, file.signature.parameters, Program::compared);
        let is_natural =
            graph.in_use(Loads::Elements).iter().all(|&(id, _)| !graph.range(id).is_signed());
        let uses_unsigned = file.c.prefers_unsigned && is_natural;
        Self { file, program, uses_unsigned, is_natural, pointers: RefCell::default() }
    }

    fn type_of(&self, id: Id) -> Int {
        let int = self.program.graph.range(id).int();
        if self.uses_unsigned { int.max(Type::U16.int()) } else { int }
    }

    /// All that follows the tests of the index.
    pub fn statements(&self) -> String {
        let mut statements = String::new();
        for (name, _) in self.file.parameters() {
            let narrowest = type_name(self.file.narrowest_index_type().int());
            if !self.program.has(name) {
                statements += &format!("(void){name};\n");
            } else if self.is_narrowed() {
                statements += &format!("const {narrowest} narrow_{name} = ({narrowest}){name};\n");
            }
        }
        statements += &self.declarations();
        statements.extend(self.program.last_comment().map(comment));
        let result = self.as_the_result(self.use_of(self.program.result()));
        statements + &self.new_pointers() + &format!("return {result};\n")
    }

    /// Whether the parameters are copied to a narrower type, once they have passed their tests.
    fn is_narrowed(&self) -> bool {
        let (given, narrowest) = (self.file.index_type(), self.file.narrowest_index_type());
        let is_only_a_subscript =
            self.program.forms().all(|it| matches!(it, Form::Parameter(_) | Form::Read(..)));
        // An `unsigned` has 16 bits where that matters, but would make a negative operand unsigned.
        let is_as_good = takes_unsigned(self.file) && narrowest == Type::U16 && self.is_natural;
        let is_wider = takes_unsigned(self.file) || given != narrowest;
        is_wider && !is_as_good && !self.uses_unsigned && !is_only_a_subscript
    }

    /// Whether an `unsigned`, whose width C leaves open, takes part in the arithmetic.
    fn has_an_open_type(&self) -> bool {
        self.uses_unsigned || (takes_unsigned(self.file) && !self.is_narrowed())
    }

    pub fn declarations(&self) -> String {
        let mut declarations = String::new();
        for line in self.program.lines() {
            let (int, value) = (self.type_of(line.id), self.compute(line.id));
            let (type_name, value) = match int.bits {
                16 if self.uses_unsigned && is_evidently_unsigned(&value) => {
                    ("unsigned".into(), value.code.text)
                }
                16 if self.uses_unsigned => {
                    ("unsigned".into(), format!("(unsigned){}", value.code.tight()))
                }
                _ => (type_name(int), self.convert(value, int)),
            };
            declarations.extend(line.comment.map(comment));
            declarations += &self.new_pointers();
            declarations += &assignment(&format!("const {type_name} {}", line.name), &value);
        }
        declarations
    }

    /// The declarations of those that have been used, and not yet declared.
    fn new_pointers(&self) -> String {
        self.pointers.borrow_mut().iter_mut().filter_map(|it| it.declaration.take()).collect()
    }

    /// The name of the pointer to the byte of `array` at `start`.
    fn pointer(&self, array: &Arc<Array>, start: Id) -> String {
        let target = format!("{} + {}", self.file.c_name(array), self.use_of(start).code.tight());
        let mut pointers = self.pointers.borrow_mut();
        if let Some(known) = pointers.iter().find(|it| (&it.array, it.start) == (array, start)) {
            return known.name.clone();
        }
        let is_free = |name: &str| pointers.iter().all(|it| it.name != name);
        let name = self.program.free_name(&format!("{}_bytes", array.name), is_free);
        let declaration = Some(assignment(&format!("const uint8_t *const {name}"), &target));
        pointers.push(Pointer { array: array.clone(), start, name: name.clone(), declaration });
        name
    }

    /// The result, as an operand.
    pub fn term(&self) -> String {
        self.use_of(self.program.result()).code.tight()
    }

    pub fn hot_result(&self, hot: &Array, index: &str) -> String {
        if self.file.c_as_expressions(hot).is_some() {
            return self.file.c_read_expression(&hot.name, index);
        }
        let cast = if self.file.has_a_reader(hot) { "(unsigned)" } else { "" };
        self.as_the_result(self.read(hot, &format!("{cast}{index}")))
    }

    fn as_the_result(&self, value: Value) -> String {
        if let Some(names) = self.file.names {
            return self.file.c_named(names, &value.code.text);
        }
        match (self.file.signature.declared, self.file.result_type()) {
            (Some(_), _) => format!("({}){}", result_type(self.file), value.code.tight()),
            (None, Type::Bool) => format!("{} != 0", value.code.tight()),
            (None, integer) => self.convert(value, integer.int()),
        }
    }

    /// `value`, as it is assigned to a variable of the type `int`, which is known to hold it.
    fn convert(&self, value: Value, int: Int) -> String {
        let is_open = self.has_an_open_type() && !value.code.text.ends_with(']');
        let may_be_wider = is_open && !int.holds(Type::U32.range());
        let is_plain_to_see = int.holds(value.evident) && !(may_be_wider && value.int != INT);
        if is_plain_to_see { value.code.text } else { value.cast(int).code.text }
    }

    fn use_of(&self, id: Id) -> Value {
        let narrowest = self.file.narrowest_index_type().int();
        match (self.program.name_of(id), self.program.form(id)) {
            (Some(name), Form::Parameter(_)) if self.is_narrowed() => {
                Value::of_type(Code::atom(format!("narrow_{name}")), narrowest)
            }
            (Some(name), Form::Parameter(_)) if takes_unsigned(self.file) => {
                Value::of_type(Code::atom(name), Int { bits: 16, is_signed: false })
            }
            (Some(name), Form::Parameter(_)) if self.file.index_type() == Type::Usize => {
                Value::of_type(Code::atom(name), Type::U64.int()).cast(narrowest)
            }
            (Some(name), Form::Parameter(_)) => {
                Value::of_type(Code::atom(name), self.file.index_type().int())
            }
            (Some(name), _) => Value::of_type(Code::atom(name), self.type_of(id)),
            (None, _) => self.compute(id),
        }
    }

    fn read(&self, array: &Array, at: &str) -> Value {
        let code = Code::atom(self.file.c_read(array, at));
        match self.file.c.storage == Storage::Progmem && array.element.is_signed {
            true => Value::of_type(code, array.element).cast(array.element),
            false => Value::of_type(code, array.element),
        }
    }

    fn operand(&self, op: Op, id: Id) -> Value {
        match self.program.form(id) {
            Form::Const(value) => literal(value, is_pattern(op, value)),
            _ => self.use_of(id),
        }
    }

    /// Two bytes that lie side by side, in one read, if that is what `id` joins. An AVR has such a read.
    fn word(&self, id: Id) -> Option<Value> {
        let (array, at) = self.program.pair_of_bytes(id)?;
        let code = self.file.c_read_word(&array, &self.use_of(at).code.text)?;
        Some(Value::of_type(Code::atom(code), Type::U16.int()))
    }

    /// Whether an AND with `mask` is written as a cast. On a PC, gcc would then work in slow byte registers.
    fn is_a_cast(&self, mask: Id) -> bool {
        match self.program.graph.mask_bits(mask) {
            Some(8) => !self.uses_unsigned,
            bits => matches!(bits, Some(16 | 32 | 64)),
        }
    }

    fn compute(&self, id: Id) -> Value {
        if let Some(word) = self.word(id) {
            return word;
        }
        match self.program.form(id) {
            Form::Const(value) => literal(value, false),
            Form::Binary(Op::And, a, b) if self.is_a_cast(b) => {
                self.use_of(a).cast(self.program.graph.range(b).int())
            }
            Form::Binary(op, a, b) => self.binary(id, op, self.operand(op, a), self.operand(op, b)),
            Form::If(test, operands) => self.choice(id, test, operands),
            Form::Read(array, at) if self.file.is_read_by_pointer(&array) => {
                let (start, step) = self.program.start_and_step(at);
                let byte = format!("{}[{step}]", self.pointer(&array, start));
                Value::of_type(Code::atom(byte), array.element)
            }
            Form::Read(array, at) => {
                let (at, is_a_call) = (self.use_of(at), self.file.has_a_reader(&array));
                let at = if is_a_call { self.convert(at, Type::U16.int()) } else { at.code.text };
                self.read(&array, &at)
            }
            Form::Parameter(_) | Form::Round | Form::Entry { .. } => self.use_of(id),
        }
    }

    fn choice(&self, id: Id, test: Test, [left, right, less, otherwise]: [Id; 4]) -> Value {
        let graph = self.program.graph;
        let in_type = |id, int: Int| match self.use_of(id) {
            value
                if value.int == int
                    || (value.evident.min == value.evident.max && int.holds(value.evident)) =>
            {
                value.code.tight()
            }
            value => value.cast(int).code.text,
        };
        let type_for = |range: Range| match self.uses_unsigned {
            true => range.int().max(Type::U16.int()),
            false => narrowest_for(range),
        };
        let compared = type_for(graph.range(left).union(graph.range(right)));
        let int = type_for(graph.working_range(id));
        let [left, right] = [left, right].map(|id| in_type(id, compared));
        let [less, otherwise] = [less, otherwise].map(|id| in_type(id, int));
        let evident =
            if int.bits == 16 { Int { bits: 32, is_signed: true }.range() } else { int.range() };
        Value {
            code: Code::choice(format!("{left} {} {right} ? {less} : {otherwise}", test.symbol())),
            int,
            evident,
        }
    }

    fn binary(&self, id: Id, op: Op, mut left: Value, mut right: Value) -> Value {
        if let Some(int) = op.wraps_in() {
            let is_of_the_type = left.int == int && left.code.op.is_none();
            let left = if is_of_the_type { left } else { left.cast(int) };
            let right =
                if right.evident.min == right.evident.max { right } else { right.cast(int) };
            return Value::of_type(left.code.infix(op, "*", &right.code), int);
        }
        let needed = self.program.graph.working_range(id);
        let is_shift = matches!(op, Op::Shl | Op::Shr);
        let mut int =
            if is_shift || rank(left.int) > rank(right.int) { left.int } else { right.int };
        // A compiler would warn of a wide signed type beside an `unsigned`.
        let is_unwanted = |int: Int| self.has_an_open_type() && int.is_signed && int.bits > 16;
        if !int.holds(needed) || is_unwanted(int) {
            int = if int.holds(needed) { int } else { narrowest_for(needed) };
            int.is_signed &= !is_unwanted(int);
            if !is_shift && rank(right.int) > rank(int) {
                right = right.cast(int);
            }
            if rank(left.int) > rank(int) || is_shift || right.int != int {
                left = left.cast(int);
            }
        }
        // A compiler warns where something that might be negative is quietly made unsigned.
        for operand in [&mut left, &mut right] {
            let is_converted = operand.int.is_signed || operand.int.bits < int.bits;
            if !is_shift && !int.is_signed && is_converted && operand.evident.is_signed() {
                *operand = operand.cast(int);
            }
        }

        let (a, b) = (&left.code, &right.code);
        let code = match op {
            Op::Min | Op::Max => {
                Code::choice(format!("{0} {2} {1} ? {0} : {1}", a.text, b.text, symbol(op)))
            }
            _ => a.infix(op, symbol(op), b),
        };
        // gcc moves a mask inside an OR, and then loses sight of it.
        let is_a_mask = op == Op::And && left.code.op != Some(Op::Or) && int.bits < 64;
        let is_masked = is_a_mask && right.evident.min == right.evident.max;
        let is_a_name = left.code.op.is_none() && !left.code.text.starts_with('(');
        let is_a_plain_shift = op == Op::Shr && is_a_name && right.evident.min == right.evident.max;
        let evident = match int.bits {
            // gcc sees through a mask only if its top bit is not that of the type.
            _ if is_masked => Range { min: 0, max: 2 * right.evident.max },
            _ if is_a_plain_shift => left.evident,
            16 => Int { bits: 32, is_signed: true }.range(),
            _ => int.range(),
        };
        Value { code, int, evident }
    }
}

/// Whether no compiler warns of its conversion to an `unsigned`, which may have only 16 bits.
fn is_evidently_unsigned(Value { int, evident, .. }: &Value) -> bool {
    !evident.is_signed() && (int.bits == 16 || (int.bits == 32 && Type::U16.holds(evident.max)))
}

pub fn literal(value: i128, is_hexadecimal: bool) -> Value {
    let evident = Range::EMPTY.with(value);
    // A minus sign is no part of a literal, and a decimal one is never unsigned.
    let signed = narrowest_for(evident.with(-1).with(value.abs()));
    let (text, int) = match value {
        _ if is_hexadecimal || value > i64::MAX.into() => {
            (format!("0x{}", hex_digits(value)), narrowest_for(evident))
        }
        _ if value == i64::MIN.into() => (format!("(-{} - 1)", i64::MAX), evident.int()),
        _ => (format!("{value}"), signed),
    };
    Value { code: Code::atom(text), int, evident }
}
