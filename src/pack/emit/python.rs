//! A module for CPython and MicroPython. The table is `bytes`, which a frozen module keeps in flash.

use super::{File, Language, comment, indent, is_among};
use crate::pack::emit::program::{Code, Program, is_pattern, symbol};
use crate::pack::ir::{Form, Id, Loads, Op, Read, Type};
use alloc::{format, string::String, vec::Vec};
use core::cell::Cell;

pub static PYTHON: Language = Language {
    name: "python",
    write,
    is_reserved: |name| is_among(RESERVED, name),
    clash: |_| None,
};

/// The keywords, and the built-in names that the module needs.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return \
    try while with yield __debug__ ValueError int";

/// The longest line that Python's formatters leave as it is.
const WIDTH: usize = 88;

fn write(file: &File) -> String {
    let File { name, gives, signature, .. } = file;
    let program =
        Program::new(&file.look_up.graph, Loads::Bytes, signature.parameters, written_twice);
    let table = format!("_{}_TABLE", name.to_uppercase());
    let writer = Writer { file, program, table, imports: Cell::new("") };
    let body = format!("\"\"\"Look up {gives}.\"\"\"\n{}", writer.statements());

    let index = if file.index_type() == Type::Char { "\"str | int\"" } else { "int" };
    let result = if file.result_type() == Type::Bool { "bool" } else { "int" };
    let parameters: Vec<String> =
        file.parameters().map(|(name, _)| format!("{name}: {index}")).collect();
    let mut function =
        format!("def {name}({}) -> {result}:\n{}", parameters.join(", "), indent(&body));
    if function.lines().any(|line| line.len() > WIDTH) {
        function = format!("# fmt: off\n{function}# fmt: on\n");
    }
    format!(
        "{}{}\n\n{function}{}",
        comment("#", &file.heading),
        writer.imports.get(),
        writer.table()
    )
}

fn written_twice(program: &Program, id: Id) -> Vec<Id> {
    match program.form(id) {
        Form::Read(Read { bytes: 2.., .. }, at) => [at].into(),
        _ => program.compared(id),
    }
}

struct Writer<'a> {
    file: &'a File<'a>,
    program: Program<'a>,
    table: String,
    imports: Cell<&'static str>,
}

impl Writer<'_> {
    fn statements(&self) -> String {
        let is_bool = self.file.result_type() == Type::Bool;
        let mut statements = String::new();
        let mut tests = Vec::new();
        for (name, end) in self.file.parameters() {
            if self.file.index_type() == Type::Char {
                let [isinstance, ord] = ["isinstance", "ord"].map(|it| self.built_in(it));
                statements +=
                    &format!("if not {isinstance}({name}, int):\n    {name} = {ord}({name})\n");
            }
            tests.push(format!("not 0 <= {name} < {end}"));
        }
        let refusal = match &self.file.complaint {
            Some(complaint) => format!("raise ValueError(\"{complaint}\")"),
            None if is_bool => "return False".into(),
            None => "return 0".into(),
        };
        statements += &format!("if {}:\n    {refusal}\n", tests.join(" or "));
        statements += &comment("    #", &self.file.layout).replace("    #", "#");
        for (id, name) in self.program.lines() {
            statements += &format!("{name} = {}\n", self.compute(id).text);
        }
        let result = self.program.result();
        let result = match self.program.form(result) {
            Form::Const(0) if is_bool => "False".into(),
            Form::Const(_) if is_bool => "True".into(),
            _ if is_bool => format!("{} != 0", self.use_of(result).tight()),
            _ => self.use_of(result).text,
        };
        statements + &format!("return {result}\n")
    }

    /// How to call one of Python's own functions, whose name the look-up may have taken.
    fn built_in(&self, name: &str) -> String {
        if name != self.file.name {
            return name.into();
        }
        self.imports.set("\nimport builtins\n");
        format!("builtins.{name}")
    }

    fn table(&self) -> String {
        let lines = self.file.hex_lines(r"\x", "");
        let table = &self.table;
        match &lines[..] {
            [] => String::new(),
            [line] if table.len() + line.len() + 6 <= WIDTH => {
                format!("\n\n{table} = b\"{line}\"\n")
            }
            // A formatter would join two pieces that fit on one line.
            [a, b] if a.len() + b.len() + 7 <= WIDTH => {
                format!("\n\n{table} = b\"{a}{b}\"  # fmt: skip\n")
            }
            _ => format!("\n\n{table} = (\n    b\"{}\"\n)\n", lines.join("\"\n    b\"")),
        }
    }

    fn use_of(&self, id: Id) -> Code {
        self.program.name_of(id).map_or_else(|| self.compute(id), Code::atom)
    }

    fn operand(&self, op: Op, id: Id) -> Code {
        match self.program.form(id) {
            Form::Const(value) if is_pattern(op, value) => Code::atom(format!("0x{value:X}")),
            _ => self.use_of(id),
        }
    }

    fn compute(&self, id: Id) -> Code {
        match self.program.form(id) {
            Form::Const(value) => Code::atom(format!("{value}")),
            Form::Binary(op @ (Op::Min | Op::Max), a, b) => {
                let [a, b] = [a, b].map(|id| self.use_of(id).text);
                let function = self.built_in(if op == Op::Min { "min" } else { "max" });
                Code::atom(format!("{function}({a}, {b})"))
            }
            Form::IfLess(operands) => {
                let [left, right, less, otherwise] = operands.map(|id| self.use_of(id).tight());
                Code::choice(format!("{less} if {left} < {right} else {otherwise}"))
            }
            Form::Binary(op, a, b) => {
                self.operand(op, a).infix(op, symbol(op), &self.operand(op, b))
            }
            Form::Read(Read { bytes, is_signed, .. }, at) => {
                let word = self.read(bytes, &self.use_of(at).text);
                // MicroPython's `from_bytes` knows no sign.
                let sign = Code::atom(format!("0x{:X}", 1_u64 << (8 * bytes - 1)));
                match is_signed {
                    true => word.infix(Op::Xor, "^", &sign).infix(Op::Sub, "-", &sign),
                    false => word,
                }
            }
            Form::Parameter(_) | Form::Round | Form::Entry { .. } => self.use_of(id),
        }
    }

    fn read(&self, bytes: u32, at: &str) -> Code {
        let table = &self.table;
        Code::atom(match bytes {
            1 => format!("{table}[{at}]"),
            _ => format!("int.from_bytes({table}[{at} : {at} + {bytes}], \"little\")"),
        })
    }
}
