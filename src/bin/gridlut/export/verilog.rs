//! A Verilog-2005 module whose answer follows its index by one clock.

use super::{Export, Language, is_among};
use crate::puzzle::Scheme;

pub static VERILOG: Language = Language {
    name: "verilog",
    write,
    program: None,
    is_reserved: |name| is_among(KEYWORDS, name),
};

/// Those of Verilog-2005, and the three that Icarus adds by default.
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

fn write(export: &Export) -> String {
    let (name, index, bytes) = (export.name, export.about.marked, &export.table.bytes);
    let (memories, answer) = match export.table.scheme {
        Scheme::Nibbles => (memory("answers", 4, bytes), format!("answers[{index}]")),
        Scheme::Words => (memory("answers", 16, bytes), format!("answers[{index}]")),
        Scheme::Rows => {
            let rows = bytes.chunks(32).enumerate();
            let word = |row: usize| format!("row{row}[{index}[{}:{}]]", 4 * row + 3, 4 * row);
            (
                rows.map(|(row, bytes)| memory(&format!("row{row}"), 16, bytes)).collect(),
                [0, 1, 2, 3].map(word).join(" ^ "),
            )
        }
        // The second read waits on the first, so with one clock both must be logic, not block RAM.
        Scheme::Halves => (
            format!(
                "{}{}    // A class and a base for each half board, then a loss for each pair of classes.
    wire [7:0] top = halves[{index}[7:0]];
    wire [7:0] bottom = halves[{{{index}[11:8], {index}[15:12]}}];
    wire [5:0] high = top > bottom ? top[7:2] : bottom[7:2];
    wire [5:0] low = top > bottom ? bottom[7:2] : top[7:2];
    wire [10:0] twice = high * (high + 6'd1);
    wire [9:0] pair = twice[10:1] + low;\n\n",
                memory("halves", 8, &bytes[..256]),
                memory("losses", 2, &bytes[256..]),
            ),
            "4'd2 + top[1:0] + bottom[1:0] - losses[pair]".into(),
        ),
    };
    format!(
        "{}// `answer` is for the index at the last rising edge of `clk`.

module {name} (
    input wire clk,
    input wire [15:0] {index},
    output reg [{}:0] answer
);
{memories}    always @(posedge clk) answer <= {answer};
endmodule
",
        export.heading("//"),
        if export.is_mask() { 15 } else { 3 },
    )
}

/// `bytes` as a memory of `width`-bit entries, lowest bits first. An initialised memory simulates
/// many times faster than a `case`.
fn memory(name: &str, width: usize, bytes: &[u8]) -> String {
    let bit = |at: usize| u32::from((bytes[at / 8] >> (at % 8)) & 1);
    let assignment = |entry: usize| {
        let value: u32 = (0..width).map(|n| bit(entry * width + n) << n).sum();
        format!("{name}[{entry}] = {width}'h{value:x};")
    };
    let assignments: Vec<String> = (0..bytes.len() * 8 / width).map(assignment).collect();
    let declaration = format!("    reg [{}:0] {name} [0:{}];\n", width - 1, assignments.len() - 1);
    let line =
        |all: String, four: &[String]| all + "    initial begin " + &four.join(" ") + " end\n";
    assignments.chunks(4).fold(declaration, line) + "\n"
}
