//! `cargo bench`: the figures in `docs/performance.md` and `docs/packing.md`, each beside its yardstick in one run.
//!
//! Name sections to run only those, as in `cargo bench -- stream verify`. Needs Linux and `cc`;
//! `starts` also needs C++, Python and Java, and `pack` needs Python with packtab, and avr-gcc.

mod inputs;
mod library;
mod live;
mod measure;
mod pack;
mod program;
#[path = "../../src/bin/gridlut/random.rs"]
mod random;
mod verify;

const SECTIONS: [(&str, fn()); 9] = [
    ("stream", program::stream),
    ("live", program::live),
    ("scaling", program::scaling),
    ("startup", program::startup),
    ("library", library::run),
    ("verify", verify::overhead),
    ("starts", verify::starts),
    ("pack", pack::run),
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
