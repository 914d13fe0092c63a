//! What a user gets from the package and from git, outside the checkout.

use crate::support::{Dir, ROOT, command, run};
use crate::target_dir;
use std::env;

const PACKAGE: &str = concat!("gridlut-", env!("CARGO_PKG_VERSION"));

/// Installs the program from `source`, and builds a crate whose manifest names `dependency`.
fn assert_usable(dir: &Dir, source: &str, dependency: &str) {
    dir.run(&format!("cargo install --debug --locked --root installed {source}")).ok();
    assert_eq!(
        dir.run("installed/bin/gridlut firenet ROOT/examples/firenet.in").ok(),
        "5\n1\n5\n2\n4\n"
    );

    let report = dir.run("installed/bin/gridlut verify firenet ROOT/examples/greedy.rs").out;
    assert!(report.contains("fails is .X../X..X/..X./.X.."), "{report}");
    dir.write("table", "1 4 9 16");
    assert!(dir.run("installed/bin/gridlut pack --quick table").ok().contains("look_up(unsigned"));

    dir.run("cargo new --vcs none user").ok();
    dir.write(
        "user/Cargo.toml",
        dir.read("user/Cargo.toml") + &format!("gridlut = {{ {dependency} }}\n"),
    );
    let look_up = "gridlut::firenet::compact::max_blockhouses(std::env::args().nth(1).unwrap().parse().unwrap())";
    dir.write("user/src/main.rs", format!(r#"fn main() {{ print!("{{}}", {look_up}) }}"#));
    assert_eq!(
        dir.run("cargo run --manifest-path user/Cargo.toml --target-dir out .X./X.X/.X.").ok(),
        "5"
    );

    let symbols = dir.run("nm out/debug/user").ok();
    let tables = ["FIRENET_COMPACT", "FIRENET_COUNTS", "FIRENET_PLACEMENTS", "FRIDGE_"];
    assert_eq!(tables.map(|table| symbols.contains(table)), [true, false, false, false]);

    dir.run("cp -r ROOT/examples/square-root .").ok();
    let manifest = dir.read("square-root/Cargo.toml").replace(r#"path = "../..""#, dependency);
    dir.write("square-root/Cargo.toml", manifest);
    let tested = dir.run("cargo test --manifest-path square-root/Cargo.toml --target-dir out").ok();
    assert!(tested.contains("every_root_is_right ... ok"), "{tested}");
}

#[test]
#[ignore = "needs clippy and a registry"]
fn the_packing_example_is_clean() {
    for line in ["cargo fmt --check", "cargo clippy --all-targets -- -D warnings"] {
        let mut cargo = command(line);
        cargo.current_dir(format!("{ROOT}/examples/square-root"));
        run(cargo.env("CARGO_TARGET_DIR", target_dir("example")), "").ok();
    }
}

#[test]
#[ignore = "builds the crate twice, and needs a registry"]
fn the_package_installs_and_holds_nothing_more() {
    let dir = Dir::under(&env::temp_dir());
    let mut package = command("cargo package --locked --allow-dirty --no-verify --target-dir");
    run(package.arg(target_dir("package")), "").ok();
    let archive = format!("{}/package/{PACKAGE}.crate", target_dir("package"));
    let listing = run(command("tar -xvf").arg(archive).current_dir(&dir.0), "").ok();
    let mut top: Vec<&str> = listing.lines().filter_map(|path| path.split('/').nth(1)).collect();
    top.dedup();
    assert_eq!(
        top.join(" "),
        ".cargo_vcs_info.json CHANGELOG.md Cargo.lock Cargo.toml Cargo.toml.orig LICENSE README.md build.rs docs examples src"
    );
    assert_usable(&dir, &format!("--path {PACKAGE}"), &format!(r#"path = "../{PACKAGE}""#));
}

#[test]
#[ignore = "builds the crate twice, and needs git and a registry"]
fn a_git_url_installs() {
    let url = format!("file://{ROOT}");
    assert_usable(
        &Dir::under(&env::temp_dir()),
        &format!("--git {url}"),
        &format!(r#"git = "{url}""#),
    );
}
