//! Rust.

use super::{Probe, Recipe, Recipes, STACK_ON_WINDOWS, Setting, Source, Transcript};
use super::{then, toolchain, words};
use std::path::Path;

const FLAGS: &str = "-O --cfg ONLINE_JUDGE -Awarnings --crate-name solver";

pub fn recipes(source: &Source, probe: &dyn Probe) -> Recipes {
    let in_the_sysroot = |sysroot: &str| Path::new(sysroot).join("bin").join("rustc");
    let rustc = toolchain::pinned(
        probe,
        toolchain::line("rustc"),
        &["--print", "sysroot"],
        in_the_sysroot,
    )?;
    // rustc takes neither a text nor a path that is not UTF-8.
    let needs_a_copy =
        source.is_in_a_class() || !source.is_utf8() || source.path.to_str().is_none();
    let transcript = needs_a_copy.then(|| Transcript::in_utf8(source, &source.file_name()));
    let path = source.path_or(transcript.as_ref());
    // Microsoft's linker goes first, since it would pass over the flag of GNU's with a warning.
    let stacks = match cfg!(windows) {
        true => ["/STACK:", "-Wl,--stack,"]
            .map(|it| format!("-Clink-arg={it}{STACK_ON_WINDOWS}"))
            .into(),
        false => vec![String::new()],
    };
    let compile = |edition| {
        let line = |stack| {
            then(
                [rustc.clone(), words(&format!("{FLAGS} {stack} --edition {edition}"))].concat(),
                &path,
            )
        };
        Vec::from_iter(stacks.iter().map(line))
    };
    Ok(vec![Recipe {
        steps: vec![["2021", "2024", "2015"].map(compile).concat()],
        setting: Setting { transcript, ..Setting::default() },
        cold: words("./solver"),
        ..Recipe::default()
    }])
}
