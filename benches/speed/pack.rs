//! `gridlut pack` beside the plain array and packtab: bytes with code, loads and time.

use crate::measure::{GRIDLUT, command, cpu_seconds, medians, succeed};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed");
const FOR_X86: &str = "firenet-count firenet-placement fridge life 2048-row crc16 sine srgb \
    thermistor unicode-category unicode-identifier";
const FOR_AVR: &str = "crc32-byte sine-8 gamma-8 gamma-16";

struct Table {
    file: PathBuf,
    values: Vec<i64>,
}

/// C that defines `look_up`, from gridlut.
struct Packed {
    code: String,
    loads: String,
    seconds: f64,
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The narrowest C type that holds both.
fn c_type(min: i64, max: i64) -> String {
    let holds =
        |bits: &u32| if min < 0 { max.max(!min) >> (bits - 1) == 0 } else { max >> bits == 0 };
    format!(
        "{}int{}_t",
        if min < 0 { "" } else { "u" },
        [8, 16, 32].into_iter().find(holds).unwrap()
    )
}

impl Table {
    fn read(folder: &Path, name: &str) -> Self {
        let file = folder.join(format!("{name}.txt"));
        let values =
            fs::read_to_string(&file).unwrap().lines().map(|it| it.parse().unwrap()).collect();
        Self { file, values }
    }

    fn types(&self) -> [String; 2] {
        let (min, max) = (self.values.iter().min().unwrap(), self.values.iter().max().unwrap());
        [c_type(*min, *max), c_type(0, self.values.len() as i64 - 1)]
    }

    fn plain(&self, is_for_avr: bool) -> String {
        let [value, _] = self.types();
        let list = format!("{:?}", self.values).replace('[', "{").replace(']', "}");
        let (place, read) = match (is_for_avr, &*value) {
            (false, _) => ("", "*"),
            (true, "uint32_t") => ("PROGMEM", "pgm_read_dword"),
            (true, "uint16_t") => ("PROGMEM", "pgm_read_word"),
            (true, _) => ("PROGMEM", "pgm_read_byte"),
        };
        let include = if is_for_avr { "#include <avr/pgmspace.h>" } else { "" };
        format!(
            "{include}\nstatic const {value} t[] {place} = {list};\n#define look_up(i) {read}(t + i)"
        )
    }

    fn pack(&self, flags: &[&str]) -> Packed {
        let header = self.file.with_extension("h");
        let mut pack = command(GRIDLUT);
        pack.arg("pack").arg(&self.file).args(flags).arg("-o").arg(&header).stderr(Stdio::null());
        let seconds = cpu_seconds(&mut pack);
        let code = fs::read_to_string(header).unwrap();
        let loads = code.split("Loads in a look-up: ").nth(1).unwrap().split('.').next().unwrap();
        Packed { loads: loads.into(), code, seconds }
    }

    /// Compiles `code` behind one function. Gives the result, and its bytes of code and data.
    fn compile(&self, contender: &str, code: &str, compiler: &str) -> (PathBuf, u64) {
        let [value, index] = self.types();
        let source = self.file.with_extension(format!("{contender}.c"));
        let object = source.with_extension("o");
        let function = format!("{value} at({index} i) {{ return look_up(i); }}");
        fs::write(&source, format!("#include <stdint.h>\n{code}\n{function}\n")).unwrap();
        let words: Vec<&str> = compiler.split(' ').collect();
        succeed(command(words[0]).args(&words[1..]).arg("-Os").arg(&source).arg("-o").arg(&object));
        let sizes = output(command("size").arg("-A").arg(&object));
        let is_kept =
            |line: &&str| [".text", ".rodata", ".data"].iter().any(|it| line.starts_with(it));
        let size = |line: &str| line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap();
        (object, sizes.lines().filter(is_kept).map(size).sum())
    }

    /// A function that checks a compiled look-up at every index, and times it.
    fn timer(&self, object: &Path) -> impl Fn() -> f64 {
        let ([value, index], program) = (self.types(), object.with_extension("exe"));
        let mut link = command("cc");
        link.args(["-O2", &format!("-DVALUE={value}"), &format!("-DINDEX={index}")]);
        succeed(link.arg(format!("{HERE}/look_ups.c")).arg(object).arg("-o").arg(&program));
        move || {
            let printed = output(command(&program).stdin(File::open(&self.file).unwrap()));
            printed.split(' ').next().unwrap().parse().unwrap()
        }
    }
}

pub fn run() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-pack");
    fs::create_dir_all(&folder).unwrap();
    succeed(command("python3").arg(format!("{HERE}/tables.py")).arg(&folder).arg(GRIDLUT));

    println!(
        "| Table | Array | packtab | gridlut | `--quick` | Loads | Array, ns | packtab, ns | gridlut, ns | Search, s | `--quick`, s |"
    );
    println!("|---|{}", "--:|".repeat(10));
    for name in FOR_X86.split(' ') {
        let table = Table::read(&folder, name);
        let packtab =
            output(command("python3").arg(format!("{HERE}/with_packtab.py")).arg(&table.file));
        let (quick, thorough) = (table.pack(&["--quick"]), table.pack(&[]));
        let codes = [&table.plain(false), &packtab, &thorough.code, &quick.code];
        let built: Vec<_> =
            (0..4).map(|n| table.compile(&n.to_string(), codes[n], "cc -c")).collect();
        let timers = [0, 1, 2].map(|n| table.timer(&built[n].0));
        let times = medians(5, [&timers[0], &timers[1], &timers[2]]).map(|ns| format!("{ns:.1}"));
        let sizes: Vec<String> = built.iter().map(|(_, bytes)| bytes.to_string()).collect();
        let (sizes, times) = (sizes.join(" | "), times.join(" | "));
        let Packed { loads, seconds, .. } = thorough;
        println!(
            "| `{name}` | {sizes} | {loads} | {times} | {seconds:.1} | {:.2} |",
            quick.seconds
        );
    }

    println!("\n| Table, on an ATmega328P | Array | gridlut | Loads |\n|---|--:|--:|--:|");
    for name in FOR_AVR.split(' ') {
        let table = Table::read(&folder, name);
        let flash =
            |code: &str| table.compile("avr", code, "avr-gcc -mmcu=atmega328p -nostartfiles").1;
        let Packed { code, loads, .. } = table.pack(&["--word-bits", "8"]);
        println!("| `{name}` | {} | {} | {loads} |", flash(&table.plain(true)), flash(&code));
    }
}
