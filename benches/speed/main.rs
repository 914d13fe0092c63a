//! `cargo bench`: every figure in `docs/performance.md`, each beside its yardstick in one run.
//!
//! Name sections to run only those, as in `cargo bench -- stream verify`. Needs Linux and `cc`.

mod inputs;
mod library;
mod live;
mod measure;
mod program;
#[path = "../../src/bin/gridlut/random.rs"]
mod random;
mod verify;

const SECTIONS: [(&str, fn()); 8] = [
    ("stream", program::stream),
    ("live", program::live),
    ("scaling", program::scaling),
    ("startup", program::startup),
    ("library", library::run),
    ("verify", verify::overhead),
    ("starts", verify::starts),
    ("generator", program::generator),
];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [role, method] = &words[..] {
        if role == live::ROLE {
            return live::solve(method);
        }
    }
    for word in &words {
        assert!(SECTIONS.iter().any(|(name, _)| name == word), "there is no section '{word}'");
    }
    for (name, run) in SECTIONS {
        if words.is_empty() || words.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
