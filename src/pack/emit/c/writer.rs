//! The statements of a look-up in C, with a type for each that is right wherever `int` has 16 bits or more.

use super::literal::{Literal, literal, narrowest_for};
use super::{Function, Storage, comment, type_name};
use crate::pack::emit::function::ROW;
use crate::pack::emit::program::{Code, Program, is_pattern, symbol};
use crate::pack::emit::text::assignment;
use crate::pack::ir::{Array, Form, Graph, Id, Int, Loads, Op, Range, Test, Type};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::cell::RefCell;

/// The type `int`, with the 16 bits that C promises.
const INT: Int = Int { bits: 16, is_signed: true };

/// The conversion rank of a type. Of two operands, C converts the one of lower rank to the type of
/// the other.
fn rank(int: Int) -> (u32, bool) {
    (int.bits, !int.is_signed)
}

/// The code between two braces.
pub struct Block {
    pub declarations: String,
    pub statements: String,
}

struct Value {
    code: Code,
    /// The value's type in arithmetic.
    int: Int,
    /// The range that a compiler can see the value to lie in, so that it converts with no warning.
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
    function: &'a Function<'a>,
    program: Program<'a>,
    /// Whether each local of up to 16 bits is an `unsigned`. That type is nowhere narrower, and if
    /// nothing is negative, a wider unsigned type changes no value.
    uses_unsigned: bool,
    /// Whether no value is negative.
    is_natural: bool,
    pointers: RefCell<Vec<Pointer>>,
}

/// A pointer to the first byte of an entry. gcc merges the reads through a pointer, but not those
/// by subscripts.
struct Pointer {
    array: Arc<Array>,
    start: Id,
    name: String,
    /// The pointer's declaration, until that has been written out.
    declaration: Option<String>,
}

impl<'a> Writer<'a> {
    pub fn new(function: &'a Function, graph: &'a Graph) -> Self {
        let program = Program::new(graph, Loads::Elements, function.inputs(), Program::compared);
        let is_natural =
            graph.in_use(Loads::Elements).iter().all(|&(id, _)| !graph.range(id).is_signed());
        let uses_unsigned = function.c.prefers_unsigned && is_natural;
        Self { function, program, uses_unsigned, is_natural, pointers: RefCell::default() }
    }

    fn type_of(&self, id: Id) -> Int {
        let int = self.program.graph.range(id).int();
        if self.uses_unsigned { int.max(Type::U16.int()) } else { int }
    }

    /// The code that runs for an index which is in range, and not hot.
    pub fn block(&self) -> Block {
        let (mut declarations, mut statements) = (String::new(), String::new());
        let narrowest = type_name(self.function.narrowest_input_type().int());
        if let Some(first_stage) = self.function.first_stage() {
            declarations += &format!("const {narrowest} {ROW} = {first_stage}(index);\n");
        }
        for name in self.function.inputs() {
            if !self.program.has(name) {
                statements += &format!("(void){name};\n");
            } else if self.is_narrowed() {
                declarations +=
                    &format!("const {narrowest} narrow_{name} = ({narrowest}){name};\n");
            }
        }
        declarations += &self.declarations();
        let result = self.as_the_result(self.use_of(self.program.result()));
        let (last_comment, pointers) =
            (self.program.last_comment().map(comment), self.new_pointers());
        if pointers.is_empty() { &mut statements } else { &mut declarations }.extend(last_comment);
        Block {
            declarations: declarations + &pointers,
            statements: format!("{statements}return {result};\n"),
        }
    }

    /// Whether the graph's inputs are parameters of the type `unsigned`.
    fn has_unsigned_inputs(&self) -> bool {
        self.function.first_stage().is_none() && self.function.takes_unsigned()
    }

    /// Whether the parameters are copied to a narrower type, once they have passed their tests.
    fn is_narrowed(&self) -> bool {
        let (given, narrowest) = (self.function.input_type(), self.function.narrowest_input_type());
        let is_only_a_subscript =
            self.program.forms().all(|it| matches!(it, Form::Parameter(_) | Form::Read(..)));
        // An `unsigned` has 16 bits where that matters, but would make a negative operand unsigned.
        let is_as_good = self.has_unsigned_inputs() && narrowest == Type::U16 && self.is_natural;
        let is_wider = self.has_unsigned_inputs() || given != narrowest;
        is_wider && !is_as_good && !self.uses_unsigned && !is_only_a_subscript
    }

    /// Whether an `unsigned`, whose width C leaves open, takes part in the arithmetic.
    fn has_an_open_type(&self) -> bool {
        self.uses_unsigned || (self.has_unsigned_inputs() && !self.is_narrowed())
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

    /// The declarations of the pointers that have been used, and not yet declared.
    fn new_pointers(&self) -> String {
        self.pointers.borrow_mut().iter_mut().filter_map(|it| it.declaration.take()).collect()
    }

    /// The name of the pointer to the byte of `array` at `start`.
    fn pointer(&self, array: &Arc<Array>, start: Id) -> String {
        let target =
            format!("{} + {}", self.function.c_name(array), self.use_of(start).code.tight());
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
        if self.function.c_as_expressions(hot).is_some() {
            return self.function.c_read_expression(&hot.name, index);
        }
        let cast = if self.function.has_a_reader(hot) { "(unsigned)" } else { "" };
        self.as_the_result(self.read(hot, &format!("{cast}{index}")))
    }

    fn as_the_result(&self, value: Value) -> String {
        if let Some(names) = self.function.names {
            return self.function.c_named(names, &value.code.text);
        }
        match (self.function.signature.declared, self.function.result_type()) {
            (Some(_), _) => format!("({}){}", self.function.c_result_type(), value.code.tight()),
            (None, Type::Bool) => format!("{} != 0", value.code.tight()),
            (None, integer) => self.convert(value, integer.int()),
        }
    }

    /// `value`, converted for assignment to a variable of the type `int`, which is known to hold
    /// it.
    fn convert(&self, value: Value, int: Int) -> String {
        let is_open = self.has_an_open_type() && !value.code.text.ends_with(']');
        let may_be_wider = is_open && !int.holds(Type::U32.range());
        let is_plain_to_see = int.holds(value.evident) && !(may_be_wider && value.int != INT);
        if is_plain_to_see { value.code.text } else { value.cast(int).code.text }
    }

    fn use_of(&self, id: Id) -> Value {
        let narrowest = self.function.narrowest_input_type().int();
        match (self.program.name_of(id), self.program.form(id)) {
            (Some(name), Form::Parameter(_)) if self.is_narrowed() => {
                Value::of_type(Code::atom(format!("narrow_{name}")), narrowest)
            }
            (Some(name), Form::Parameter(_)) if self.has_unsigned_inputs() => {
                Value::of_type(Code::atom(name), Int { bits: 16, is_signed: false })
            }
            (Some(name), Form::Parameter(_)) if self.function.input_type() == Type::Usize => {
                Value::of_type(Code::atom(name), Type::U64.int()).cast(narrowest)
            }
            (Some(name), Form::Parameter(_)) => {
                Value::of_type(Code::atom(name), self.function.input_type().int())
            }
            (Some(name), _) => Value::of_type(Code::atom(name), self.type_of(id)),
            (None, _) => self.compute(id),
        }
    }

    fn read(&self, array: &Array, at: &str) -> Value {
        let code = Code::atom(self.function.c_read(array, at));
        match self.function.c.storage == Storage::Progmem && array.element.is_signed {
            true => Value::of_type(code, array.element).cast(array.element),
            false => Value::of_type(code, array.element),
        }
    }

    fn constant(&self, value: i128, is_hexadecimal: bool) -> Value {
        let Literal { text, int } = literal(self.function, value, is_hexadecimal);
        Value { code: Code::atom(text), int, evident: Range::of([value]) }
    }

    fn operand(&self, op: Op, id: Id) -> Value {
        match self.program.form(id) {
            Form::Const(value) => self.constant(value, is_pattern(op, value)),
            _ => self.use_of(id),
        }
    }

    /// One read of two bytes that lie side by side, if that is what `id` joins. An AVR has such a
    /// read.
    fn word(&self, id: Id) -> Option<Value> {
        let (array, at) = self.program.pair_of_bytes(id)?;
        let code = self.function.c_read_word(&array, &self.use_of(at).code.text)?;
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
            Form::Const(value) => self.constant(value, false),
            Form::Binary(Op::And, a, b) if self.is_a_cast(b) => {
                self.use_of(a).cast(self.program.graph.range(b).int())
            }
            Form::Binary(op, a, b) => self.binary(id, op, self.operand(op, a), self.operand(op, b)),
            Form::If(test, operands) => self.choice(id, test, operands),
            Form::Read(array, at) if self.function.is_read_by_pointer(&array) => {
                let (start, step) = self.program.start_and_step(at);
                let byte = format!("{}[{step}]", self.pointer(&array, start));
                Value::of_type(Code::atom(byte), array.element)
            }
            Form::Read(array, at) => {
                let (at, is_a_call) = (self.use_of(at), self.function.has_a_reader(&array));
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

/// Whether no compiler warns of a value's conversion to an `unsigned`, which may have only 16 bits.
fn is_evidently_unsigned(Value { int, evident, .. }: &Value) -> bool {
    !evident.is_signed() && (int.bits == 16 || (int.bits == 32 && Type::U16.holds(evident.max)))
}
