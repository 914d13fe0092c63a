//! On an iCE40, beside a plain ROM.

use super::heading;
use crate::meter::{Table, ice40_cells};

fn rom(values: &[i64]) -> String {
    let entries: Vec<String> = values
        .iter()
        .enumerate()
        .map(|(at, value)| format!("initial rom[{at}] = {value};\n"))
        .collect();
    let entries = entries.concat();
    format!(
        "module look_up(input clk, input [11:0] index, output reg [11:0] answer);
        reg [11:0] rom [0:4095];\n{entries}always @(posedge clk) answer <= rom[index];\nendmodule\n"
    )
}

pub fn run() {
    heading("Table | Plain ROM | gridlut");
    for table in ["exp-12", "sine-12", "log2-12", "root-12"].map(Table::named) {
        let luts = |verilog: String| ice40_cells(table.folder(), &verilog, "-nobram")("SB_LUT4");
        println!(
            "| `{}` | {} | {} |",
            table.name,
            luts(rom(&table.values)),
            luts(table.pack("--format verilog"))
        );
    }
}
