//! `cargo bench`: the figures in `docs/performance.md`, each beside its yardstick in one run.
//!
//! Name sections to run only those, as in `cargo bench -- stream verify`. Needs Linux and `cc`;
//! `starts` also needs C++, Python and Java. `pack` stands for all of the packer's sections, which need
//! Python with packtab, gperf, avr-gcc with simavr, arm-none-eabi-gcc, yosys and the libraries that
//! `docs/performance.md` lists.

mod inputs;
mod library;
mod live;
mod measure;
#[allow(dead_code)]
#[path = "../../tests/meter/mod.rs"]
mod meter;
mod pack;
mod program;
#[path = "../../src/bin/gridlut/random.rs"]
mod random;
mod verify;

const SECTIONS: [(&str, fn()); 16] = [
    ("stream", program::stream),
    ("live", program::live),
    ("scaling", program::scaling),
    ("startup", program::startup),
    ("library", library::run),
    ("verify", verify::overhead),
    ("starts", verify::starts),
    ("pack-smallest", pack::x86::smallest),
    ("pack-fast", pack::x86::fast),
    ("pack-rust", pack::rust::run),
    ("pack-keyed", pack::keyed::run),
    ("pack-libraries", pack::libraries::run),
    ("pack-avr", pack::avr::run),
    ("pack-logic", pack::logic::run),
    ("pack-error", pack::error::run),
    ("generator", program::generator),
];

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [role, method] = &words[..] {
        if role == live::ROLE {
            return live::solve(method);
        }
    }
    let names = |word: &str, name: &str| name == word || name.split('-').next() == Some(word);
    for word in &words {
        assert!(SECTIONS.iter().any(|(name, _)| names(word, name)), "there is no section '{word}'");
    }
    for (name, run) in SECTIONS {
        if words.is_empty() || words.iter().any(|word| names(word, name)) {
            println!("\n## {name}\n");
            run();
        }
    }
}
