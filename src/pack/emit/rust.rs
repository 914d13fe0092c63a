//! A module for Rust 1.83 or later, which needs only `core`.

use super::{File, Language, comment, indent, is_among};
use crate::pack::emit::program::{Code, Program, is_pattern, symbol};
use crate::pack::ir::{Form, Id, Int, Loads, Op, Read, Type};
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use core::cell::RefCell;

pub static RUST: Language =
    Language { name: "rust", write, is_reserved: |name| is_among(KEYWORDS, name), clash: |_| None };

const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

fn write(file: &File) -> String {
    let File { name, gives, look_up, signature, .. } = file;
    let program = Program::new(&look_up.graph, Loads::Bytes, signature.parameters, must_name);
    let writer = Writer { file, program, allowed: RefCell::default() };
    let table = format!("{}_TABLE", name.to_uppercase());
    let readers = writer.readers(&table);
    let body = indent(&format!("{readers}{}", writer.statements()));

    let mut allowed = writer.allowed.into_inner();
    if name.contains(|c: char| c.is_ascii_uppercase()) || name.contains("__") {
        allowed.insert("non_snake_case");
    }
    let allowed: Vec<String> = allowed.iter().map(|lint| format!("#[allow({lint})]\n")).collect();
    let data = match look_up.data.len() {
        _ if readers.is_empty() => String::new(),
        len => format!(
            "\n#[rustfmt::skip]\nstatic {table}: [u8; {}] = *b\"\\\n    {}\";\n",
            decimal(len as i128),
            file.hex_lines(r"\x", "").join("\\\n    "),
        ),
    };
    let declare = |(name, _)| format!("{name}: {}", file.index_type().name());
    format!(
        "{}\n/// Looks up {gives}.\n{}#[must_use]\n#[rustfmt::skip]\n\
         pub const fn {name}({}) -> {} {{\n{body}}}\n{data}",
        comment("//", &file.heading),
        allowed.concat(),
        file.parameters().map(declare).collect::<Vec<_>>().join(", "),
        file.result_type().name(),
    )
}

fn type_name(int: Int) -> String {
    format!("{}{}", if int.is_signed { 'i' } else { 'u' }, int.bits)
}

struct Value {
    code: Code,
    /// A literal has none, and takes the type that is asked of it.
    int: Option<Int>,
}

struct Writer<'a> {
    file: &'a File<'a>,
    program: Program<'a>,
    /// The lints that would object to something that the ranges show to be safe.
    allowed: RefCell<BTreeSet<&'static str>>,
}

impl Writer<'_> {
    /// Every read is in range. Saying what happens otherwise keeps panic code out of the image.
    /// No line of the look-up has `_` in its name, so none hides these. `Some` has its path,
    /// since the look-up may have that name.
    fn readers(&self, table: &str) -> String {
        let reads = |wanted: fn(u32, bool) -> bool| {
            let is_wanted = |form| matches!(form, Form::Read(Read { bytes, is_signed, .. }, _) if wanted(bytes, is_signed));
            self.program.forms().any(is_wanted)
        };
        let mut readers = String::new();
        if reads(is_a_plain_byte) {
            readers += &format!(
                "const fn read_byte(at: usize) -> u8 {{
    if at < {table}.len() {{ {table}[at] }} else {{ 0 }}
}}
"
            );
        }
        if reads(|bytes, is_signed| !is_a_plain_byte(bytes, is_signed)) {
            readers += &format!(
                "const fn read_bytes<const N: usize>(at: usize) -> [u8; N] {{
    let Option::Some((_, rest)) = {table}.split_at_checked(at) else {{ return [0; N] }};
    if let Option::Some(bytes) = rest.first_chunk() {{ *bytes }} else {{ [0; N] }}
}}
"
            );
        }
        readers
    }

    fn statements(&self) -> String {
        let mut statements = self.tests_of_the_index() + &comment("//", &self.file.layout);
        for (id, name) in self.program.lines() {
            statements += &format!("let {name} = {};\n", self.compute(id).code.text);
        }
        let result = self.program.result();
        statements
            + &match (self.file.result_type(), self.program.form(result)) {
                (Type::Bool, Form::Const(value)) => format!("{}", value != 0),
                (Type::Bool, _) => format!("{} != 0", self.use_of(result).code.tight()),
                (integer, _) => self.convert(self.use_of(result), integer.int()).text,
            }
    }

    /// Returns early for an index past the end, and leaves any other in the narrowest type.
    fn tests_of_the_index(&self) -> String {
        let (given, narrowest) = (self.file.index_type(), self.file.narrowest_index_type());
        let is_past = |(name, end): (&str, usize)| {
            let number = if given == Type::Char { format!("{name} as u32") } else { name.into() };
            match end {
                1 => format!("{number} != 0"),
                _ => format!("{number} > {}", decimal(end as i128 - 1)),
            }
        };
        let tests: Vec<String> = self.file.guarded().map(is_past).collect();
        let zero = if self.file.result_type() == Type::Bool { "false" } else { "0" };
        let mut statements = String::new();
        if !tests.is_empty() {
            statements += &format!("if {} {{\n    return {zero};\n}}\n", tests.join(" || "));
        }
        for (name, _) in self.file.parameters() {
            if !self.program.has(name) {
                statements += &format!("let _ = {name};\n");
            } else if given != narrowest {
                self.allow_cast(given.int(), narrowest.int());
                statements += &format!("let {name} = {name} as {};\n", narrowest.name());
            }
        }
        statements
    }

    /// The type that a node is computed in. A line keeps it, so that no cast goes there and back.
    fn type_of(&self, id: Id) -> Option<Int> {
        match self.program.form(id) {
            Form::Const(_) => None,
            Form::Parameter(_) => Some(self.file.narrowest_index_type().int()),
            Form::Read(Read { bytes, is_signed, .. }, _) => {
                Some(Int { bits: 8 * bytes, is_signed })
            }
            _ if self.program.graph.unsigned_of(id).is_some() => {
                Some(self.program.graph.working_range(id).int())
            }
            Form::Binary(op, a, b) => {
                let needed = self.program.graph.working_range(id);
                let right = self.type_of(b).filter(|_| !matches!(op, Op::Shl | Op::Shr));
                let at_hand = [self.type_of(a), right].into_iter().flatten();
                Some(at_hand.filter(|int| int.holds(needed)).min().unwrap_or(needed.int()))
            }
            Form::IfLess(_) => Some(self.program.graph.working_range(id).int()),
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
        let int = self.type_of(id);
        let code = match (self.program.form(id), int) {
            (Form::Binary(_, signed, _), Some(int))
                if self.program.graph.unsigned_of(id).is_some() =>
            {
                self.convert(self.use_of(signed), int)
            }
            (Form::Const(value), _) => Code::atom(decimal(value)),
            (Form::Binary(op, a, b), Some(int)) => self.binary(op, a, b, int),
            (Form::IfLess(operands), Some(int)) => self.if_less(operands, int),
            (Form::Read(Read { bytes, is_signed, .. }, at), Some(int)) => {
                let at = self.use_of(at);
                if let Some(from) = at.int {
                    self.allow_cast(from, Int { bits: 32, is_signed: false });
                }
                let at = if at.int.is_some() { cast(&at.code, "usize") } else { at.code }.text;
                Code::atom(match is_a_plain_byte(bytes, is_signed) {
                    true => format!("read_byte({at})"),
                    false => format!("{}::from_le_bytes(read_bytes({at}))", type_name(int)),
                })
            }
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
            Op::Shl | Op::Shr => {
                if self.type_of(a).is_none() {
                    left.text += &format!("_{}", type_name(int));
                }
                left.infix(op, symbol(op), &self.use_of(b).code)
            }
            _ => left.infix(op, symbol(op), &operand(b)),
        }
    }

    fn if_less(&self, [left, right, less, otherwise]: [Id; 4], int: Int) -> Code {
        let graph = self.program.graph;
        let compared = graph.range(left).union(graph.range(right)).int();
        let [left, right] = [left, right].map(|id| self.convert(self.use_of(id), compared).tight());
        let [less, otherwise] = [less, otherwise].map(|id| match self.use_of(id) {
            Value { code, int: None } => format!("{}_{}", code.text, type_name(int)),
            value => self.convert(value, int).text,
        });
        Code::choice(format!("if {left} < {right} {{ {less} }} else {{ {otherwise} }}"))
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

fn is_a_plain_byte(bytes: u32, is_signed: bool) -> bool {
    bytes == 1 && !is_signed
}

/// A cast is given the brackets of a product, so that no `<` can follow its type.
fn cast(code: &Code, to: &str) -> Code {
    Code { text: format!("{} as {to}", code.tight()), op: Some(Op::Mul) }
}

fn decimal(value: i128) -> String {
    let sign = if value < 0 { "-" } else { "" };
    format!("{sign}{}", grouped(&format!("{}", value.abs()), 3))
}

fn hexadecimal(value: i128) -> String {
    format!("0x{}", grouped(&format!("{value:x}"), 4))
}

fn grouped(digits: &str, group: usize) -> String {
    let mut grouped = String::new();
    for (at, digit) in digits.char_indices() {
        if at > 0 && digits.len() > 4 && (digits.len() - at) % group == 0 {
            grouped.push('_');
        }
        grouped.push(digit);
    }
    grouped
}

/// Clippy objects to a name for a value that is only returned.
fn must_name(program: &Program, id: Id) -> Vec<Id> {
    program.compared(id).into_iter().filter(|&it| it != program.result()).collect()
}
