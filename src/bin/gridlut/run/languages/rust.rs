//! Rust.

use super::{Recipe, Setting, Source, Transcript, then, words};

const RUSTC: &str = "rustc -O --cfg ONLINE_JUDGE -Awarnings --crate-name solver";

pub fn recipes(source: &Source) -> Vec<Recipe> {
    // rustc takes neither a text nor a path that is not UTF-8.
    let needs_a_copy = !source.is_utf8() || source.path.to_str().is_none();
    let transcript = needs_a_copy.then(|| Transcript::in_utf8(source, "solver.rs"));
    let path = source.path_or(transcript.as_ref());
    let compile = |edition| then(words(&format!("{RUSTC} --edition {edition}")), &path);
    vec![Recipe {
        steps: vec![["2021", "2024", "2015"].map(compile).into()],
        setting: Setting { transcript, ..Setting::default() },
        cold: words("./solver"),
        ..Recipe::default()
    }]
}
