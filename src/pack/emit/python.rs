//! A module for CPython and MicroPython. The table is `bytes`, which a frozen module keeps in flash.

use super::super::expr::Op;
use super::super::look_up::{Form, Id};
use super::steps::{Code, Loads, Steps, is_pattern, symbol};
use super::{File, Language, comment, indent, is_among};
use alloc::{format, string::String, vec::Vec};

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
    let File { name, parameter: index, gives, .. } = file;
    let steps = Steps::new(file.look_up, Loads::Bytes, index, written_twice);
    let writer = Writer { steps, name, table: format!("_{}_TABLE", name.to_uppercase()) };
    let refusal = match &file.complaint {
        Some(complaint) => format!("raise ValueError(\"{complaint}\")"),
        None => "return 0".into(),
    };
    let mut body = format!(
        "\"\"\"Look up {gives}.\"\"\"\nif not 0 <= {index} < {}:\n    {refusal}\n",
        file.look_up.len
    );
    body += &comment("    #", &file.layout).replace("    #", "#");
    for (id, name) in writer.steps.named() {
        body += &format!("{name} = {}\n", writer.compute(id).text);
    }
    body += &format!("return {}\n", writer.use_of(writer.steps.result()).text);

    let mut function = format!("def {name}({index}: int) -> int:\n{}", indent(&body));
    if function.lines().any(|line| line.len() > WIDTH) {
        function = format!("# fmt: off\n{function}# fmt: on\n");
    }
    format!("{}\n\n{function}{}", comment("#", &file.heading), writer.table(file))
}

fn written_twice(steps: &Steps, id: Id) -> Vec<Id> {
    match steps.form(id) {
        Form::Read { bytes: 2.., at, .. } => [at].into(),
        _ => steps.compared(id),
    }
}

struct Writer<'a> {
    steps: Steps<'a>,
    name: &'a str,
    table: String,
}

impl Writer<'_> {
    fn table(&self, file: &File) -> String {
        let lines = file.hex_lines(r"\x", "");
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
        self.steps.name_of(id).map_or_else(|| self.compute(id), Code::atom)
    }

    fn operand(&self, op: Op, id: Id) -> Code {
        match self.steps.form(id) {
            Form::Const(value) if is_pattern(op, value) => Code::atom(format!("0x{value:X}")),
            _ => self.use_of(id),
        }
    }

    fn compute(&self, id: Id) -> Code {
        match self.steps.form(id) {
            Form::Const(value) => Code::atom(format!("{value}")),
            Form::Binary(op @ (Op::Min | Op::Max), a, b) => {
                let [a, b] = [a, b].map(|id| self.use_of(id).text);
                match if op == Op::Min { "min" } else { "max" } {
                    built_in if built_in != self.name => {
                        Code::atom(format!("{built_in}({a}, {b})"))
                    }
                    _ => Code::choice(format!("{a} if {a} {} {b} else {b}", symbol(op))),
                }
            }
            Form::Binary(op, a, b) => {
                self.operand(op, a).infix(op, symbol(op), &self.operand(op, b))
            }
            Form::Read { bytes, is_signed, at } => {
                let word = self.read(bytes, &self.use_of(at).text);
                // MicroPython's `from_bytes` knows no sign.
                let sign = Code::atom(format!("0x{:X}", 1_u64 << (8 * bytes - 1)));
                match is_signed {
                    true => word.infix(Op::Xor, "^", &sign).infix(Op::Sub, "-", &sign),
                    false => word,
                }
            }
            Form::Index | Form::Round | Form::Entry { .. } => self.use_of(id),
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
