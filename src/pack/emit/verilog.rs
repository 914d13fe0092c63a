//! A Verilog-2005 module whose answer follows its index by one clock.
//!
//! Each operation is as wide as whatever takes its result, and its operands are cut or extended to
//! that width. The low bits of a sum or a product depend only on low bits, so this is exact, and
//! no linter finds widths that differ.

use super::text::{HOT, comment};
use super::{File, Function, Language, Role, function::ROW, is_among, quoted};
use crate::pack::emit::program::{Code, Program, symbol};
use crate::pack::ir::{Array, Form, Id, Loads, Op, Otherwise, Range, Type, mask};
use alloc::{format, string::String, vec::Vec};

pub(super) static VERILOG: Language = Language {
    name: "verilog",
    extensions: "v sv vh",
    write,
    is_reserved: |name| is_among(KEYWORDS, name),
    clash,
    enumeration: |_| Vec::new(),
};

/// The keywords of Verilog-2005, and the three that Icarus adds by default.
const KEYWORDS: &str = "always and assign automatic begin buf bufif0 bufif1 case casex casez cell \
    cmos config deassign default defparam design disable edge else end endcase endconfig \
    endfunction endgenerate endmodule endprimitive endspecify endtable endtask event for force \
    forever fork function generate genvar highz0 highz1 if ifnone incdir include initial inout \
    input instance integer join large liblist library localparam macromodule medium module nand \
    negedge nmos nor noshowcancelled not notif0 notif1 or output parameter pmos posedge primitive \
    pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent rcmos real realtime reg \
    release repeat rnmos rpmos rtran rtranif0 rtranif1 scalared showcancelled signed small specify \
    specparam strong0 strong1 supply0 supply1 table task time tran tranif0 tranif1 tri tri0 tri1 \
    triand trior trireg unsigned use uwire vectored wait wand weak0 weak1 while wire wor xnor xor \
    bool logic wreal";

/// The further keywords of SystemVerilog, which Verilator takes every file to be.
const LATER_KEYWORDS: &str = "accept_on alias always_comb always_ff always_latch assert assume before \
    bind bins binsof bit break byte chandle checker class clocking const constraint context \
    continue cover covergroup coverpoint cross dist do endchecker endclass endclocking endgroup \
    endinterface endpackage endprogram endproperty endsequence enum eventually expect export \
    extends extern final first_match foreach forkjoin global iff ignore_bins illegal_bins \
    implements implies import inside int interconnect interface intersect join_any join_none let \
    local longint mailbox matches modport nettype new nexttime null package packed priority \
    process program property protected pure rand randc randcase randsequence ref reject_on \
    restrict return s_always s_eventually s_nexttime s_until s_until_with semaphore sequence \
    shortint shortreal soft solve static string strong struct super sync_accept_on \
    sync_reject_on tagged this throughout timeprecision timeunit type typedef union unique \
    unique0 until until_with untyped var virtual void wait_order weak wildcard with within";

fn clash(function: &Function) -> Option<&'static str> {
    let (writer, name) = (Writer::new(function), &*function.name);
    let is_a_signal = ["clk", "answer"].contains(&name)
        || function.signature.parameters.contains(&name)
        || writer.program.has(name)
        || function.look_up.arrays().iter().any(|array| name_of(array) == name);
    match is_a_signal {
        true => Some("a signal in the module has that name, and Verilator refuses that"),
        false => is_among(LATER_KEYWORDS, name).then_some("SystemVerilog reserves that name"),
    }
}

fn write(file: &File) -> String {
    let mut code = file.heading.lines("//");
    for (place, function) in file.functions.iter().enumerate() {
        code.extend(
            legend(function).map(|it| [if place == 0 { "//\n" } else { "\n" }, &it].concat()),
        );
        code += &format!("\n{}", module(function));
    }
    code
}

fn module(function: &Function) -> String {
    let Function { name, look_up, signature, summary, .. } = function;
    let writer = Writer::new(function);
    let mut body: String = look_up.arrays().iter().map(|array| memory(array)).collect();
    if let Some(first_stage) = function.first_stage() {
        body += &format!("    wire [{}:0] {ROW};\n", input_width(function, 0) - 1);
        body += &format!("    {first_stage} first_stage (.index(index), .answer({ROW}));\n");
    }
    for line in writer.program.lines() {
        let width = writer.width(line.id);
        body.extend(line.comment.map(|it| comment("    //", it)));
        let value = writer.compute(line.id, width).text;
        body += &format!("    wire [{}:0] {} = {value};\n", width - 1, line.name);
    }
    body.extend(writer.program.last_comment().map(|it| comment("    //", it)));
    body.extend(look_up.hot.is_some().then(|| comment("    //", HOT)));

    let results = signature.result.map_or(signature.results, Type::range);
    let mut ports = String::new();
    for (place, port) in signature.parameters.iter().enumerate() {
        ports += &format!("    input wire [{}:0] {port},\n", port_width(function, place) - 1);
    }
    let sign = if results.is_signed() { "signed " } else { "" };
    let (output, answer) =
        (format!("{sign}[{}:0] answer", results.bits() - 1), answer(&writer, results.bits()).text);
    if function.role == Role::FirstStage {
        return format!(
            "{}module {name} (\n{ports}    output wire {output}\n);\n\
             {body}    assign answer = {answer};\nendmodule\n",
            comment("//", summary)
        );
    }
    format!(
        "{}module {name} (\n    input wire clk,\n{ports}    output reg {output}\n);\n\
         {body}    always @(posedge clk) answer <= {answer};\nendmodule\n",
        comment(
            "//",
            &format!("{summary} `answer` is for the index at the last rising edge of `clk`.")
        )
    )
}

/// A comment that gives the number of each name, if the results are names.
fn legend(function: &Function) -> Option<String> {
    let mut legend = String::from("// The answers stand for these names.\n");
    for (number, text) in function.names?.texts.iter().enumerate() {
        legend += &format!("//   {number} = {}\n", quoted(text));
    }
    Some(legend)
}

/// The result in `width` bits, behind the tests of the index.
fn answer(writer: &Writer, width: u32) -> Code {
    let (function, index) = (writer.function, writer.function.signature.parameters[0]);
    let below = |place: usize, end: i128| {
        let (port, bits) = (function.signature.parameters[place], port_width(function, place));
        (end < 1 << bits).then(|| format!("{port} < {}", literal(end, bits).text))
    };
    let choose = |test: String, then: Code, otherwise: Code| {
        Code::choice(format!("{test} ? {} : {}", then.tight(), otherwise.tight()))
    };
    let of_the_index = |width| resized(index, port_width(function, 0), false, 0, width);
    let mut answer = writer.use_of(writer.program.result(), width);
    let limits = function.limits().enumerate();
    let tests: Vec<String> = limits.filter_map(|(place, (_, end))| below(place, end)).collect();
    if !tests.is_empty() {
        let otherwise = match function.look_up.otherwise {
            Otherwise::Value(value) => literal(value, width),
            Otherwise::Index => of_the_index(width),
        };
        answer = choose(tests.join(" && "), answer, otherwise);
    }
    let Some(hot) = &function.look_up.hot else { return answer };
    let entry = format!("{}[{}]", name_of(hot), of_the_index(Range::below(hot.len).bits()).text);
    let entry = resized(&entry, hot.bits, hot.range.is_signed(), 0, width);
    below(0, hot.len as i128).map_or(entry.clone(), |test| choose(test, entry, answer))
}

/// `width` bits, from the bit `from` up, of a signal that has `own` bits.
fn resized(name: &str, own: u32, is_signed: bool, from: u32, width: u32) -> Code {
    let taken = width.min(own.saturating_sub(from));
    let extra = width - taken;
    let extension = match is_signed {
        true => format!("{{{extra}{{{name}[{}]}}}}", own - 1),
        false => format!("{extra}'d0"),
    };
    let part = match taken {
        0 => return Code::atom(extension),
        _ if taken == own => name.into(),
        _ => format!("{name}[{}:{from}]", from + taken - 1),
    };
    Code::atom(if extra == 0 { part } else { format!("{{{extension}, {part}}}") })
}

fn name_of(array: &Array) -> String {
    format!("{}_rom", array.name)
}

fn port_width(function: &Function, place: usize) -> u32 {
    let needed = Range::of([function.look_up.index_shape().ends()[place] - 1]).bits();
    match function.signature.index {
        Some(Type::Usize) => needed.max(32),
        Some(chosen) => chosen.range().bits(),
        None => needed,
    }
}

/// The width of one of the graph's inputs: a port, or the first stage's answer.
fn input_width(function: &Function, place: usize) -> u32 {
    match function.first_stage() {
        Some(_) => Range::of([function.look_up.shape.len - 1]).bits(),
        None => port_width(function, place),
    }
}

/// An array as an initialised memory, which simulates many times faster than a `case`.
fn memory(array: &Array) -> String {
    let (&Array { bits, len, .. }, name) = (array, name_of(array));
    let assignment = |entry| match i128::from(array.bits_at(entry)) {
        value if array.range.is_signed() && value >> (bits - 1) == 1 => {
            format!("{name}[{entry}] = -{bits}'d{};", (1 << bits) - value)
        }
        value => format!("{name}[{entry}] = {bits}'d{value};"),
    };
    let assignments: Vec<String> = (0..len).map(assignment).collect();
    let declaration = format!("    reg [{}:0] {name} [0:{}];\n", bits - 1, len - 1);
    let line =
        |all: String, four: &[String]| all + "    initial begin " + &four.join(" ") + " end\n";
    assignments.chunks(4).fold(declaration, line) + "\n"
}

/// The nodes around `id` that need a wire, since only a name can be cut into bits or have its sign extended.
fn taken_apart(program: &Program, id: Id) -> Vec<Id> {
    let is_a_constant = |id| matches!(program.form(id), Form::Const(_));
    let mut parts = match program.form(id) {
        Form::Binary(Op::Shr, a, _) => [a].into(),
        _ => program.compared(id),
    };
    let has_a_width_of_its_own = match program.form(id) {
        Form::Binary(Op::Shr, _, count) => !is_a_constant(count),
        Form::Binary(op, ..) => matches!(op, Op::Min | Op::Max) || op.wraps_in().is_some(),
        form => matches!(form, Form::Entry { .. }),
    };
    parts.extend(has_a_width_of_its_own.then_some(id));
    parts
}

struct Writer<'a> {
    function: &'a Function<'a>,
    program: Program<'a>,
}

impl<'a> Writer<'a> {
    fn new(function: &'a Function) -> Self {
        Self {
            function,
            program: Program::new(
                &function.look_up.graph,
                Loads::Entries,
                function.inputs(),
                taken_apart,
            ),
        }
    }

    /// The range that a node's wire must hold. The wire's top bit is a sign if the range has
    /// negative numbers.
    fn range(&self, id: Id) -> Range {
        let look_up = self.function.look_up;
        match self.program.form(id) {
            Form::Binary(Op::Shr, a, _) if self.is_cut(id).is_none() => look_up.graph.range(a),
            Form::Binary(Op::Min | Op::Max, ..) => look_up.graph.working_range(id),
            _ => look_up.graph.range(id),
        }
    }

    fn width(&self, id: Id) -> u32 {
        match self.program.form(id) {
            Form::Entry { array, .. } => array.bits,
            Form::Parameter(place) => input_width(self.function, place),
            _ => self.range(id).bits(),
        }
    }

    /// The shift count, if this node is a right shift by a constant.
    fn is_cut(&self, id: Id) -> Option<u32> {
        let Form::Binary(Op::Shr, _, count) = self.program.form(id) else { return None };
        if let Form::Const(count) = self.program.form(count) { Some(count as u32) } else { None }
    }

    /// The low `width` bits of a node.
    fn use_of(&self, id: Id, width: u32) -> Code {
        if self.program.name_of(id).is_some() {
            self.bits(id, 0, width)
        } else {
            self.compute(id, width)
        }
    }

    /// `width` bits of a named node, from the bit `from` up.
    fn bits(&self, id: Id, from: u32, width: u32) -> Code {
        let name = self.program.name_of(id).unwrap_or_default();
        resized(name, self.width(id), self.range(id).is_signed(), from, width)
    }

    fn compute(&self, id: Id, width: u32) -> Code {
        let whole = |id| self.use_of(id, self.function.look_up.graph.range(id).bits());
        match self.program.form(id) {
            Form::Const(value) => literal(value, width),
            Form::Entry { array, index, .. } => {
                let address = Range::below(array.len).bits();
                let address = self.use_of(index, address);
                // Icarus keeps the carries of an index, unless braces fix its width.
                match address.op {
                    Some(_) => Code::atom(format!("{}[{{{}}}]", name_of(&array), address.text)),
                    None => Code::atom(format!("{}[{}]", name_of(&array), address.text)),
                }
            }
            Form::Binary(Op::Shr, a, count) => match self.is_cut(id) {
                Some(count) => self.bits(a, count, width),
                None if self.range(id).is_signed() => {
                    let signed = Code::atom(format!("$signed({})", self.use_of(a, width).text));
                    signed.infix(Op::Shr, ">>>", &whole(count))
                }
                None => self.use_of(a, width).infix(Op::Shr, ">>", &whole(count)),
            },
            Form::Binary(Op::Shl, a, count) => match self.program.form(count) {
                Form::Const(count) if count >= width.into() => literal(0, width),
                Form::Const(count) => {
                    let high = self.use_of(a, width - count as u32).text;
                    Code::atom(format!("{{{high}, {count}'d0}}"))
                }
                _ => self.use_of(a, width).infix(Op::Shl, "<<", &whole(count)),
            },
            Form::Binary(op @ (Op::Min | Op::Max), a, b) => {
                let [a, b] = [a, b].map(|id| self.use_of(id, width).text);
                let comparison = match self.range(id).is_signed() {
                    true => format!("$signed({a}) {} $signed({b})", symbol(op)),
                    false => format!("{a} {} {b}", symbol(op)),
                };
                Code::choice(format!("{comparison} ? {a} : {b}"))
            }
            Form::If(test, [left, right, less, otherwise]) => {
                let graph = self.program.graph;
                let compared = graph.range(left).union(graph.range(right));
                let [left, right] =
                    [left, right].map(|id| match self.use_of(id, compared.bits()) {
                        code if compared.is_signed() => format!("$signed({})", code.text),
                        code => code.tight(),
                    });
                let [less, otherwise] = [less, otherwise].map(|id| self.use_of(id, width).tight());
                Code::choice(format!("{left} {} {right} ? {less} : {otherwise}", test.symbol()))
            }
            Form::Binary(op, a, b) => {
                match self.program.graph.mask_bits(b).filter(|_| op == Op::And) {
                    Some(kept) if kept >= width => self.use_of(a, width),
                    Some(kept) => Code::atom(format!(
                        "{{{}'d0, {}}}",
                        width - kept,
                        self.use_of(a, kept).text
                    )),
                    None => self.use_of(a, width).infix(op, symbol(op), &self.use_of(b, width)),
                }
            }
            Form::Parameter(_) | Form::Round | Form::Read(..) => self.use_of(id, width),
        }
    }
}

fn literal(value: i128, width: u32) -> Code {
    Code::atom(match value & mask(width) {
        bits @ ..=0xFFFF if value >= 0 => format!("{width}'d{bits}"),
        bits => format!("{width}'h{bits:x}"),
    })
}
