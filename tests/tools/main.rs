//! The tests that need more than Rust. `.ci/tools` installs their tools and runs them.

mod compiled;
mod declarations;
mod emitters;
mod estimates;
mod firmware;
#[cfg(unix)]
mod habits;
mod judges;
mod languages;
#[allow(dead_code)]
#[path = "../meter/mod.rs"]
mod meter;
mod package;
mod platforms;
#[cfg(unix)]
mod records;
mod sheets;
mod sources;
mod structs;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod unicode;
#[cfg(unix)]
mod windows;

use std::{env, process::Command};

/// Like [`support::command`], with the oldest supported Rust first on the path. Builds go to a
/// folder for each `job`, so that they neither wait for each other nor disturb the main one.
fn oldest_rust(job: &str, line: &str) -> Command {
    let bin = env::var("GRIDLUT_OLDEST_RUST").expect("run these tests with .ci/tools");
    let mut command = support::command(line);
    command.env("PATH", format!("{bin}:{}", env::var("PATH").unwrap()));
    command.env("CARGO_TARGET_DIR", target_dir(job)).env_remove("LD_LIBRARY_PATH");
    // These builds are many, and most of their time would go on optimising.
    command.env("CARGO_PROFILE_TEST_OPT_LEVEL", "1").env("CARGO_PROFILE_TEST_DEBUG", "false");
    command.env("CARGO_PROFILE_TEST_DEBUG_ASSERTIONS", "true");
    if line.contains("-Zbuild-std") {
        command.env("RUSTC_BOOTSTRAP", "1");
    }
    command
}

fn target_dir(job: &str) -> String {
    format!("{}/target-{job}", env!("CARGO_TARGET_TMPDIR"))
}
