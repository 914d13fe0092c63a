//! Exports, in the compilers and interpreters that they are for.

use crate::support::{Dir, STRICT_C, TABLES, assert_all_answers};

fn exported(table: (&str, &str), flags: &str) -> Dir {
    let dir = Dir::new();
    dir.export(table, flags);
    dir
}

#[test]
#[ignore = "needs g++"]
fn c_exports_are_clean_cpp() {
    for table @ (puzzle, _) in TABLES {
        let dir = exported(table, "--format c --name look_up -o table.h");
        let compile = format!("g++ -std=c++11 -O2 {STRICT_C} -I. -x c++");
        dir.run(&format!("{compile} ROOT/tests/drivers/all.c ROOT/tests/drivers/another.c -o all"))
            .ok();
        assert_all_answers(puzzle, &dir.run("./all").ok());
        dir.export(table, "--format c --main -o main.c");
        dir.run(&format!("{compile} main.c -o main")).ok();
        dir.run(&format!("gridlut verify {puzzle} --strict --batch 9999 -- ./main")).ok();
    }
}

#[test]
#[ignore = "starts 65,535 processes"]
fn the_fridge_program_passes_one_state_to_a_run() {
    let dir = exported(("fridge", "compact"), "--format c --main -o main.c");
    dir.run("cc -O2 -static main.c -o main").ok();
    let report = dir.run("gridlut verify fridge --strict -- ./main").ok();
    assert!(report.contains("0 failed (65,535 runs"), "{report}");
}

#[test]
#[ignore = "needs clippy and rustfmt"]
fn rust_exports_are_clean_under_clippy() {
    for table in TABLES {
        let dir = exported(table, "--format rust -o table.rs");
        dir.run("clippy-driver --edition 2024 --crate-type lib -D warnings -D clippy::pedantic table.rs").ok();
        dir.write("rustfmt.toml", "");
        dir.run("rustfmt --edition 2024 --check table.rs").ok();
    }
}

#[test]
#[ignore = "needs CPython, MicroPython, ruff and mypy"]
fn python_modules_give_every_answer() {
    for table @ (puzzle, _) in TABLES {
        let dir = exported(table, "--format python -o table.py");
        let import = format!("from table import gridlut_{puzzle} as look_up\n");
        dir.write("all.py", format!("{import}for index in range(65536): print(look_up(index))"));
        dir.write("negative.py", format!("{import}look_up(-1)"));
        for python in ["python3", "micropython"] {
            assert_all_answers(puzzle, &dir.run(&format!("{python} all.py")).ok());
            let ran = dir.run(&format!("{python} negative.py"));
            assert!((ran.err + &ran.out).contains("must be a 16-bit mask"));
        }
        let measure = "import gc\ngc.collect()\nfree = gc.mem_free()\nimport table\ngc.collect()\n";
        dir.write("heap.py", format!("{measure}print(free - gc.mem_free())"));
        let kept = dir.run("micropython heap.py").ok();
        let imports =
            |kib: &u32| dir.run(&format!("micropython -X heapsize={kib}K heap.py")).code == Some(0);
        let needed = (3..12).map(|power| 1 << power).find(imports).unwrap();
        println!(
            "| MicroPython | {}-{} | {} bytes kept | {needed} KiB to import |",
            table.0,
            table.1,
            kept.trim()
        );
        for lint in ["ruff check", "ruff format --check", "mypy --strict"] {
            dir.run(&format!("{lint} table.py")).ok();
        }
    }
}

#[test]
#[ignore = "needs Icarus Verilog, Verilator and yosys"]
fn verilog_simulates_and_the_compact_layouts_synthesise() {
    for table @ (puzzle, layout) in TABLES {
        let dir = exported(table, "--format verilog --name look_up -o table.v");
        let width = if puzzle == "firenet" { 4 } else { 16 };
        let simulate = |module: &str| {
            let ran = dir.run(&format!(
                "iverilog -g2005 -Wall -DWIDTH={width} -o all ROOT/tests/drivers/all.v {module}"
            ));
            assert_eq!((ran.code, &*ran.err), (Some(0), ""));
            assert_all_answers(puzzle, &dir.run("vvp -n all").ok());
        };
        simulate("table.v");
        assert_eq!(dir.run("verilator --lint-only table.v").err, "");
        if layout != "flat" {
            dir.write(
                "script.ys",
                "read_verilog table.v\nsynth_ice40 -top look_up\ntee -o cells stat\n",
            );
            dir.run("yosys -q script.ys").ok();
            let cells = dir.read("cells");
            let cells: Vec<&str> =
                cells.split_whitespace().skip_while(|word| !word.starts_with("SB_")).collect();
            let luts = cells.iter().skip_while(|&&cell| cell != "SB_LUT4").nth(1).unwrap();
            let most = if puzzle == "firenet" {
                475
            } else if layout == "compact" {
                22
            } else {
                32
            };
            assert!(luts.parse::<u32>().unwrap() <= most, "{cells:?}");
            println!("| iCE40 | {puzzle}-{layout} | {} |", cells.join(" "));
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn the_python_of_the_users_folder_runs_a_source() {
    let dir = Dir::new();
    dir.run("python3 -m venv --without-pip new").ok();
    dir.run("mkdir bin class").ok();
    let old = "case \"$*\" in *executable*) echo /old ;; *) echo too old >&2; exit 1 ;; esac";
    dir.write(
        "shim",
        format!(
            "#!/bin/sh\n[ -f .python-version ] && exec \"$PWD/new/bin/python3\" \"$@\"\n{old}\n"
        ),
    );
    dir.run("install -m 755 shim bin/python3").ok();
    dir.run("cp ROOT/tests/solvers/fridge.py class").ok();
    let path = format!("{}/bin:{}", dir.0.display(), std::env::var("PATH").unwrap());
    let verify = || {
        let mut verify = crate::support::command("gridlut verify fridge --sample 9 class");
        crate::support::run(verify.current_dir(&dir.0).env("PATH", &path), "")
    };
    dir.write("class/.python-version", "");
    assert!(verify().err.contains("python3 fails even on an empty program"));
    dir.write(".python-version", "");
    assert!(verify().ok().contains("1 passed"));
}
