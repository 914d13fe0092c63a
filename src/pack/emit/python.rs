//! A module for CPython and MicroPython.

use super::text::{self, HOT, comment, indent};
use super::{File, Function, Language, Role, function::ROW, is_among, quoted};
use crate::pack::emit::program::{Code, Program, is_pattern, symbol};
use crate::pack::ir::{Array, Form, Id, Int, Loads, Op, Otherwise, Type};
use alloc::{format, string::String, vec::Vec};
use core::cell::Cell;

pub(super) static PYTHON: Language = Language {
    name: "python",
    extensions: "py",
    write,
    is_reserved: |name| is_among(RESERVED, name),
    clash: |_| None,
    enumeration: |_| Vec::new(),
};

/// The keywords, and the built-in names that the module needs.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return \
    try while with yield __debug__ ValueError int";

/// The longest line that Python's formatters leave as it is.
const WIDTH: usize = 88;

fn write(file: &File) -> String {
    let writers: Vec<Writer> = file.functions.iter().map(Writer::new).collect();
    let definitions: Vec<String> = writers.iter().map(Writer::definition).collect();
    let arrays: Vec<String> = writers.iter().flat_map(Writer::arrays).collect();

    let mut imports = String::new();
    if writers.iter().any(|writer| writer.needs_builtins.get()) {
        imports += "import builtins\n";
    }
    let mut all_arrays = file.functions.iter().flat_map(|function| function.look_up.arrays());
    if all_arrays.any(|array| type_code(array.element).is_some()) {
        imports += &match writers[0].array_type() {
            "array" => "from array import array\n".into(),
            alias => format!("from array import array as {alias}\n"),
        };
    }
    let data =
        (!arrays.is_empty()).then(|| format!("# fmt: off\n{}# fmt: on\n", arrays.join("\n")));
    let sections = [file.heading.lines("#"), imports, data.unwrap_or_default()];
    let sections: Vec<String> = sections.into_iter().filter(|it| !it.is_empty()).collect();
    format!("{}\n\n{}", sections.join("\n"), definitions.join("\n\n"))
}

/// The letter for this type in Python's module `array`. Unsigned bytes have none, since they are `bytes`.
fn type_code(Int { bits, is_signed }: Int) -> Option<char> {
    let signed = ['b', 'h', 'i', 'q'][(bits / 8).ilog2() as usize];
    (is_signed || bits > 8).then(|| if is_signed { signed } else { signed.to_ascii_uppercase() })
}

struct Writer<'a> {
    function: &'a Function<'a>,
    program: Program<'a>,
    needs_builtins: Cell<bool>,
}

impl<'a> Writer<'a> {
    fn new(function: &'a Function) -> Self {
        let graph = &function.look_up.graph;
        let program = Program::new(graph, Loads::Elements, function.inputs(), Program::compared);
        Self { function, program, needs_builtins: Cell::new(false) }
    }

    fn definition(&self) -> String {
        let Function { name, summary, signature, names, role, .. } = self.function;
        let summary = comment("", summary).replace("\n ", "\n");
        let closing = if summary.lines().count() > 1 { "\n" } else { "" };
        let body = format!("\"\"\"{}{closing}\"\"\"\n{}", summary.trim(), self.statements());

        let index = if self.function.index_type() == Type::Char { "\"str | int\"" } else { "int" };
        let result = match (names, self.function.result_type()) {
            (Some(_), _) => "str",
            (None, Type::Bool) => "bool",
            (None, _) => "int",
        };
        let parameters: Vec<String> =
            signature.parameters.iter().map(|name| format!("{name}: {index}")).collect();
        let privacy = if *role == Role::FirstStage { "_" } else { "" };
        let definition = format!(
            "def {privacy}{name}({}) -> {result}:\n{}",
            parameters.join(", "),
            indent(&body)
        );
        match definition.lines().any(|line| line.len() > WIDTH) {
            true => format!("# fmt: off\n{definition}# fmt: on\n"),
            false => definition,
        }
    }

    /// The assignment of each array, and of the strings that the results stand for.
    fn arrays(&self) -> Vec<String> {
        let mut arrays: Vec<String> =
            self.function.look_up.arrays().iter().map(|array| self.array(array)).collect();
        if let Some(names) = self.function.names {
            let line = |text: &String| ["    ".into(), quoted(text), ",\n".into()];
            let strings: String = names.texts.iter().flat_map(line).collect();
            arrays.push(format!("{} = (\n{strings})\n", self.names()));
        }
        arrays
    }

    /// The name under which the type `array.array` is imported.
    fn array_type(&self) -> &'static str {
        let is_free = |name: &&str| !self.is_a_look_up(name);
        ["array", "typed"].into_iter().find(is_free).unwrap_or("_typed_array")
    }

    fn is_a_look_up(&self, name: &str) -> bool {
        self.function.names_in_the_file.iter().any(|it| it == name)
    }

    fn statements(&self) -> String {
        let mut statements = self.tests_of_the_index();
        for line in self.program.lines() {
            statements.extend(line.comment.map(|it| comment("#", it)));
            statements += &format!("{} = {}\n", line.name, self.compute(line.id).text);
        }
        statements.extend(self.program.last_comment().map(|it| comment("#", it)));
        let result = self.program.result();
        let result = match self.program.form(result) {
            Form::Const(value) => self.constant_result(value),
            _ => self.as_the_result(self.use_of(result)),
        };
        statements + &format!("return {result}\n")
    }

    fn tests_of_the_index(&self) -> String {
        let (Function { look_up, signature, range_error, .. }, mut statements) =
            (self.function, String::new());
        for name in signature.parameters.iter().filter(|_| self.function.index_type() == Type::Char)
        {
            let [isinstance, text, ord] = ["isinstance", "str", "ord"].map(|it| self.built_in(it));
            statements +=
                &format!("if {isinstance}({name}, {text}):\n    {name} = {ord}({name})\n");
        }
        let index = signature.parameters[0];
        if let Some(hot) = &look_up.hot {
            let read = self.as_the_result(Code::atom(format!("{}[{index}]", self.name_of(hot))));
            statements += &format!("# {HOT}\nif 0 <= {index} < {}:\n    return {read}\n", hot.len);
        }
        if let Some(first_stage) = self.function.first_stage() {
            let target = if self.program.has(ROW) { ROW } else { "_" };
            return statements + &format!("{target} = _{first_stage}({index})\n");
        }
        let refusal = match (range_error, look_up.otherwise) {
            (Some(message), _) => format!("raise ValueError(\"{message}\")"),
            (None, Otherwise::Value(value)) => format!("return {}", self.constant_result(value)),
            (None, Otherwise::Index) => format!("return int({index})"),
        };
        let is_past = |(name, end)| format!("not 0 <= {name} < {end}");
        let tests: Vec<String> = self.function.limits().map(is_past).collect();
        statements += &format!("if {}:\n    {refusal}\n", tests.join(" or "));
        let is_the_result = matches!(self.program.form(self.program.result()), Form::Parameter(_));
        if is_the_result
            || self.program.forms().any(|it| matches!(it, Form::Binary(..) | Form::If(_, _)))
        {
            for name in signature.parameters.iter().filter(|name| self.program.has(name)) {
                statements += &format!("{name} = int({name})  # numpy's integers would overflow\n");
            }
        }
        statements
    }

    fn constant_result(&self, value: i128) -> String {
        match (self.function.result_type(), value) {
            _ if self.function.names.is_some() => format!("{}[{value}]", self.names()),
            (Type::Bool, 0) => "False".into(),
            (Type::Bool, _) => "True".into(),
            _ => format!("{value}"),
        }
    }

    fn as_the_result(&self, code: Code) -> String {
        match (self.function.names, self.function.result_type()) {
            (Some(_), _) => format!("{}[{}]", self.names(), code.text),
            (None, Type::Bool) => format!("{} != 0", code.tight()),
            (None, _) => code.text,
        }
    }

    fn names(&self) -> String {
        format!("_{}_NAMES", self.function.prefix.to_uppercase())
    }

    /// How to call one of Python's own functions, whose name a look-up may have taken.
    fn built_in(&self, name: &str) -> String {
        if !self.is_a_look_up(name) {
            return name.into();
        }
        self.needs_builtins.set(true);
        format!("builtins.{name}")
    }

    fn name_of(&self, array: &Array) -> String {
        format!("_{}_{}", self.function.prefix, array.name).to_uppercase()
    }

    /// The definition of `array`. Raw bytes are one literal, which a frozen module of MicroPython
    /// keeps in flash.
    fn array(&self, array: &Array) -> String {
        let numbers = || text::elements(array, |value| format!("{value}"));
        let value = match type_code(array.element) {
            _ if array.is_raw => {
                let hex = |line: String, byte: &i64| line + &format!("\\x{byte:02x}");
                let line = |bytes: &[i64]| bytes.iter().fold("    b\"".into(), hex) + "\"\n";
                format!("(\n{})", array.elements.chunks(16).map(line).collect::<String>())
            }
            Some(code) => format!("{}(\"{code}\", (\n{}))", self.array_type(), numbers()),
            None => format!("{}((\n{}))", self.built_in("bytes"), numbers()),
        };
        let packing = text::packing(array).map_or(String::new(), |packing| comment("#", &packing));
        format!("{packing}{} = {value}\n", self.name_of(array))
    }

    fn use_of(&self, id: Id) -> Code {
        self.program.name_of(id).map_or_else(|| self.compute(id), Code::atom)
    }

    fn operand(&self, op: Op, id: Id) -> Code {
        match self.program.form(id) {
            Form::Const(value) if is_pattern(op, value) => {
                Code::atom(format!("0x{}", text::hex_digits(value).to_uppercase()))
            }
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
            Form::If(test, operands) => {
                let [left, right, less, otherwise] = operands.map(|id| self.use_of(id).tight());
                Code::choice(format!("{less} if {left} {} {right} else {otherwise}", test.symbol()))
            }
            Form::Binary(op, a, b) => {
                let exact = self.operand(op, a).infix(op, symbol(op), &self.operand(op, b));
                let mask = op.wraps_in().map(|int| Code::atom(format!("0x{:X}", int.range().max)));
                mask.map_or(exact.clone(), |mask| exact.infix(Op::And, "&", &mask))
            }
            Form::Read(array, at) => {
                Code::atom(format!("{}[{}]", self.name_of(&array), self.use_of(at).text))
            }
            Form::Parameter(_) | Form::Round | Form::Entry { .. } => self.use_of(id),
        }
    }
}
