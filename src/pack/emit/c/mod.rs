//! A header for C89 and C++11, and all that came after them.

mod macros;
mod reads;
mod words;

use super::{File, Language, comment, indent};
use crate::pack::emit::program::{Code, Program, is_pattern, symbol};
use crate::pack::intern::hash;
use crate::pack::ir::{Form, Id, Int, Loads, Op, Range, Read, Rounds, Type};
use alloc::{format, string::String, vec::Vec};

pub static C: Language = Language {
    name: "c",
    write: |file| header(file, INCLUDES, ""),
    is_reserved: words::is_reserved,
    clash: |file| words::is_of_the_library(file.name).then_some("the C library has that name"),
};

pub const INCLUDES: &str = "#include <stddef.h>\n#include <stdint.h>\n";

/// The largest object on a 16-bit target.
const SMALL: usize = 32_767;

/// `includes` must declare the integer types, and `appendix` goes after the look-up.
pub fn header(file: &File, includes: &str, appendix: &str) -> String {
    let (name, len) = (file.name, file.look_up.data.len());
    let mut body = function(file) + appendix;
    if len > 0 {
        let data: String =
            file.hex_lines(" 0x", ",").iter().flat_map(|it| ["   ", it, "\n"]).collect();
        let table = format!(
            "static const uint8_t {name}_table[{len}]{} GRIDLUT_PLACEMENT",
            reads::alignment(file)
        );
        body = format!("{table} = {{\n{data}}};\n\n{}{body}", reads::functions(file));
    }
    if len > SMALL {
        // Some C++ libraries hide PTRDIFF_MAX, so the compiler's own macro is asked too.
        body = format!(
            "#if (defined(__PTRDIFF_MAX__) && __PTRDIFF_MAX__ < {len}) || \\\n    \
             (defined(PTRDIFF_MAX) && PTRDIFF_MAX < {len})\n\
             #error \"this table is too large for the target: {}\"\n\
             #else\n\n{body}\n#endif\n",
            file.too_large
        );
    }
    if len > 0 {
        body = macros::around(file, &body);
    }
    let for_bool = if file.result_type() == Type::Bool { "#include <stdbool.h>\n" } else { "" };
    block_comment(&file.heading)
        + &guarded(name, &format!("{includes}{for_bool}\n{INLINE}\n{body}"))
}

/// The guard holds a sum of the code, so a header may be included twice and a namesake may not.
fn guarded(name: &str, code: &str) -> String {
    let sum = hash(&code.bytes().map(i64::from).collect::<Vec<_>>()) >> 33;
    format!(
        "
#ifndef GRIDLUT_HEADER_{name}
#define GRIDLUT_HEADER_{name} {sum}

{code}
#elif GRIDLUT_HEADER_{name} != {sum}
#error \"a different look-up is already named {name}: choose another --name\"
#endif
"
    )
}

const INLINE: &str = "\
#if defined(__cplusplus) || (defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L)
#define GRIDLUT_INLINE inline
#elif defined(__GNUC__)
#define GRIDLUT_INLINE __inline__
#else
#define GRIDLUT_INLINE
#endif
";

fn block_comment(text: &str) -> String {
    let lines = comment(" *", text);
    let lines = if lines.lines().count() == 1 { lines.trim_end() } else { &lines };
    format!("/{} */\n", &lines[1..])
}

fn function(file: &File) -> String {
    let tests: Vec<String> = file.guarded().map(|(name, end)| format!("{name} < {end}")).collect();
    let mut body = match &file.look_up.rolled {
        Some((rounds, body)) => Writer::new(file, body).in_a_loop(*rounds),
        None => {
            let writer = Writer::new(file, file.look_up);
            let mut body = writer.declarations();
            for (name, _) in file.parameters().filter(|(name, _)| !writer.program.has(name)) {
                body += &format!("(void){name};\n");
            }
            body + &format!("return {};\n", writer.result())
        }
    };
    if !tests.is_empty() {
        body = format!("if ({}) {{\n{}}}\nreturn 0;\n", tests.join(" && "), indent(&body));
    }
    let declare = |(name, _)| format!("{} {name}", spelling(file.index_type()));
    format!(
        "{}static GRIDLUT_INLINE {} {}({}) {{\n{}}}\n",
        block_comment(&file.layout),
        file.signature.c_result.map_or(spelling(file.result_type()), String::from),
        file.name,
        file.parameters().map(declare).collect::<Vec<_>>().join(", "),
        indent(&body),
    )
}

fn spelling(chosen: Type) -> String {
    match chosen {
        Type::Bool => "bool".into(),
        Type::Usize => "size_t".into(),
        _ => type_name(chosen.int()),
    }
}

fn type_name(int: Int) -> String {
    format!("{}int{}_t", if int.is_signed { "" } else { "u" }, int.bits)
}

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

struct Value {
    code: Code,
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

/// An offset that fits a byte gets a variable of that type, which saves an 8-bit processor work.
fn must_name(program: &Program, id: Id) -> Vec<Id> {
    match program.form(id) {
        Form::Read(Read { bytes: 2.., .. }, at) if program.graph.range(at).bits() <= 8 => {
            [at].into()
        }
        _ => program.compared(id),
    }
}

struct Writer<'a> {
    file: &'a File<'a>,
    program: Program<'a>,
    /// Whether each `uint16_t` line is a `size_t`. That is no narrower anywhere, and with nothing
    /// negative about, a wider unsigned type changes no value.
    uses_size_t: bool,
}

impl<'a> Writer<'a> {
    fn new(file: &'a File, look_up: &'a crate::pack::ir::LookUp) -> Self {
        let graph = &look_up.graph;
        let program = Program::new(graph, Loads::Bytes, file.signature.parameters, must_name);
        let is_natural = |&(id, _): &(Id, Form)| !graph.range(id).is_signed();
        let uses_size_t = file.shuns_16_bits && graph.in_use(Loads::Bytes).iter().all(is_natural);
        Self { file, program, uses_size_t }
    }

    fn type_of(&self, id: Id) -> Int {
        self.program.graph.range(id).int()
    }

    fn declarations(&self) -> String {
        let declare = |(id, name)| {
            let (int, value) = (self.type_of(id), self.compute(id));
            match int.bits {
                16 if self.uses_size_t => {
                    format!("const size_t {name} = (size_t){};\n", value.code.tight())
                }
                _ => format!("const {} {name} = {};\n", type_name(int), self.convert(value, int)),
            }
        };
        self.program.lines().map(declare).collect::<Vec<_>>().concat()
    }

    fn in_a_loop(&self, Rounds { count, stride }: Rounds) -> String {
        let (index, index_type) =
            (self.file.signature.parameters[0], spelling(self.file.index_type()));
        let result = spelling(self.file.result_type());
        let term = self.use_of(self.program.result()).code.tight();
        let round = format!(
            "{}answer = ({result})(answer ^ {term});\n{index} = ({index_type})({index} >> {stride});\n",
            self.declarations(),
        );
        format!(
            "{result} answer = 0;\nuint8_t round;\n\
             for (round = 0; round < {count}; round++) {{\n{}}}\nreturn answer;\n",
            indent(&round)
        )
    }

    fn result(&self) -> String {
        let value = self.use_of(self.program.result());
        match (self.file.signature.c_result, self.file.result_type()) {
            (Some(name), _) => format!("({name}){}", value.code.tight()),
            (None, Type::Bool) => format!("{} != 0", value.code.tight()),
            (None, integer) => self.convert(value, integer.int()),
        }
    }

    /// `value`, as it is assigned to a variable of the type `int`, which is known to hold it.
    fn convert(&self, value: Value, int: Int) -> String {
        let is_plain_to_see = int.holds(value.evident) && !self.uses_size_t;
        if is_plain_to_see { value.code.text } else { value.cast(int).code.text }
    }

    fn use_of(&self, id: Id) -> Value {
        match (self.program.name_of(id), self.program.form(id)) {
            (Some(name), Form::Parameter(_)) => {
                let narrowest = self.file.narrowest_index_type();
                let value = Value::of_type(Code::atom(name), narrowest.int());
                if narrowest == self.file.index_type() {
                    value
                } else {
                    value.cast(narrowest.int())
                }
            }
            (Some(name), _) => Value::of_type(Code::atom(name), self.type_of(id)),
            (None, _) => self.compute(id),
        }
    }

    fn operand(&self, op: Op, id: Id) -> Value {
        match self.program.form(id) {
            Form::Const(value) => literal(value, is_pattern(op, value)),
            _ => self.use_of(id),
        }
    }

    fn compute(&self, id: Id) -> Value {
        match self.program.form(id) {
            Form::Const(value) => literal(value, false),
            Form::Binary(Op::And, a, b)
                if matches!(self.program.graph.mask_bits(b), Some(8 | 16 | 32 | 64)) =>
            {
                self.use_of(a).cast(self.type_of(b))
            }
            Form::Binary(op, a, b) => self.binary(id, op, self.operand(op, a), self.operand(op, b)),
            Form::IfLess(operands) => self.if_less(id, operands),
            Form::Read(read @ Read { bytes, is_signed, .. }, at) => {
                let call = reads::call(self.file.name, read, &self.address(at).text);
                let value =
                    Value::of_type(Code::atom(call), Int { bits: 8 * bytes, is_signed: false });
                if is_signed { value.cast(Int { bits: 8 * bytes, is_signed }) } else { value }
            }
            Form::Parameter(_) | Form::Round | Form::Entry { .. } => self.use_of(id),
        }
    }

    fn if_less(&self, id: Id, [left, right, less, otherwise]: [Id; 4]) -> Value {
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
        let (compared, int) = (
            narrowest_for(graph.range(left).union(graph.range(right))),
            narrowest_for(graph.working_range(id)),
        );
        let [left, right] = [left, right].map(|id| in_type(id, compared));
        let [less, otherwise] = [less, otherwise].map(|id| in_type(id, int));
        let evident =
            if int.bits == 16 { Int { bits: 32, is_signed: true }.range() } else { int.range() };
        Value {
            code: Code::choice(format!("{left} < {right} ? {less} : {otherwise}")),
            int,
            evident,
        }
    }

    /// Each term is added to the pointer in turn, which takes no care for its type.
    fn address(&self, at: Id) -> Code {
        let table = Code::atom(format!("{}_table", self.file.name));
        let is_natural = |id| !self.program.graph.range(id).is_signed();
        match (self.program.name_of(at), self.program.form(at)) {
            (None, Form::Binary(Op::Add, a, b)) if is_natural(a) && is_natural(b) => {
                self.address(b).infix(Op::Add, "+", &self.use_of(a).code)
            }
            _ => table.infix(Op::Add, "+", &self.use_of(at).code),
        }
    }

    fn binary(&self, id: Id, op: Op, mut left: Value, mut right: Value) -> Value {
        let needed = self.program.graph.working_range(id);
        let is_shift = matches!(op, Op::Shl | Op::Shr);
        let mut int =
            if is_shift || rank(left.int) > rank(right.int) { left.int } else { right.int };
        // A compiler would warn of a wide signed type beside a `size_t`.
        let is_unwanted = |int: Int| self.uses_size_t && int.is_signed && int.bits > 16;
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
        let is_masked = op == Op::And && right.evident.min == right.evident.max && int.bits < 64;
        let evident = match int.bits {
            // gcc sees through a mask only if its top bit is not that of the type.
            _ if is_masked => Range { min: 0, max: 2 * right.evident.max },
            16 => Int { bits: 32, is_signed: true }.range(),
            _ => int.range(),
        };
        Value { code, int, evident }
    }
}

fn literal(value: i128, is_hexadecimal: bool) -> Value {
    let evident = Range::EMPTY.with(value);
    // A minus sign is no part of a literal, and a decimal one is never unsigned.
    let signed = narrowest_for(evident.with(-1).with(value.abs()));
    let (text, int) = match value {
        _ if is_hexadecimal || value > i64::MAX.into() => {
            (format!("{value:#x}"), narrowest_for(evident))
        }
        _ if value == i64::MIN.into() => (format!("(-{} - 1)", i64::MAX), evident.int()),
        _ => (format!("{value}"), signed),
    };
    Value { code: Code::atom(text), int, evident }
}
