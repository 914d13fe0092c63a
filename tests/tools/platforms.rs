//! Other compilers, processors and operating systems.

use crate::oldest_rust;
use crate::support::{Dir, GRIDLUT, ROOT, command, run};
use std::process::Command;

/// Checks that `gridlut`, a command that runs another build, says all that this build says.
fn assert_behaves_alike(gridlut: impl Fn() -> Command, scanner: &str) {
    let theirs = |line: &str, input: &str| run(gridlut().args(line.split(' ')), input).ok();
    let ours = |line: &str, input: &str| run(&mut command(&format!("gridlut {line}")), input).ok();
    let info = theirs("info", "");
    assert!(info.contains(&format!("scanner: {scanner}\n")), "{info}");
    assert!(info.lines().skip(2).eq(ours("info", "").lines().skip(2)));
    for puzzle in ["firenet", "fridge"] {
        let input = ours(&format!("gen {puzzle}"), "");
        assert!(theirs(puzzle, &input) == ours(puzzle, &input), "{puzzle}");
        for line in
            [format!("gen {puzzle} --sample 99 --seed 5"), format!("export {puzzle} --format c")]
        {
            assert_eq!(theirs(&line, ""), ours(&line, ""));
        }
    }
    assert!(theirs(&format!("verify firenet -- {GRIDLUT} firenet"), "").starts_with("pass"));
}

fn assert_works_under_qemu(arch: &str, flags: &str, scanner: &str) {
    let cargo = |verb: &str, rest: &str| {
        let target = format!("{arch}-unknown-linux-gnu");
        let mut cargo = oldest_rust(
            arch,
            &format!("cargo {verb} -q --locked --profile test --target {target} {flags} {rest}"),
        );
        let prefix = format!("CARGO_TARGET_{}", target.to_uppercase().replace('-', "_"));
        cargo.env(format!("{prefix}_LINKER"), format!("{arch}-linux-gnu-gcc"));
        cargo.env(format!("{prefix}_RUNNER"), format!("qemu-{arch} -L /usr/{arch}-linux-gnu"));
        cargo
    };
    let report =
        run(&mut cargo("test", "--bin gridlut --test suite -- input:: library:: generator::"), "")
            .ok();
    assert!(
        report.matches("test result: ok.").count() == 2 && !report.contains(" 0 passed"),
        "{report}"
    );
    assert_behaves_alike(|| cargo("run", "--"), scanner);
}

#[test]
#[ignore = "needs QEMU and a cross compiler"]
fn aarch64_runs_the_neon_scanner() {
    assert_works_under_qemu("aarch64", "", "neon");
    run(
        &mut oldest_rust(
            "aarch64",
            "cargo clippy --locked --target aarch64-unknown-linux-gnu -- -D warnings",
        ),
        "",
    )
    .ok();
}

#[test]
#[ignore = "needs QEMU and a cross compiler"]
fn big_endian_s390x_gives_the_same_answers() {
    assert_works_under_qemu("s390x", "-Zbuild-std", "words");
}

#[test]
#[ignore = "needs QEMU"]
fn x86_64_without_avx2_falls_back() {
    assert_behaves_alike(|| command(&format!("qemu-x86_64 -cpu Nehalem {GRIDLUT}")), "words");
}

#[test]
#[ignore = "needs Rust 1.85"]
fn the_oldest_rust_passes_the_tests() {
    assert!(run(&mut oldest_rust("oldest", "rustc --version"), "").ok().starts_with("rustc 1.85."));
    run(&mut oldest_rust("oldest", "cargo test --locked --bins --test suite"), "").ok();
}

#[test]
#[ignore = "needs Rust for Windows and macOS"]
fn it_compiles_for_windows_and_macos() {
    for target in ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let line = format!("cargo clippy --locked --all-targets --target {target} -- -D warnings");
        run(&mut oldest_rust("check", &line), "").ok();
    }
}

#[test]
#[ignore = "needs a registry and a C++ compiler"]
fn the_fuzz_targets_are_clean() {
    let dir = Dir::new();
    for line in ["cargo fmt --check", "cargo clippy --locked --bins -- -D warnings"] {
        let mut cargo = command(line);
        run(cargo.current_dir(format!("{ROOT}/.ci/fuzz")).env("CARGO_TARGET_DIR", &dir.0), "").ok();
    }
}
