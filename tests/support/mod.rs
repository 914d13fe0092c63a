//! What both test programs use to run things.

pub mod programs;
#[path = "../../src/bin/gridlut/random.rs"]
pub mod random;
#[cfg(unix)]
pub mod records;
pub mod specimens;

use gridlut::{Cells, firenet, fridge};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

pub const GRIDLUT: &str = env!("CARGO_BIN_EXE_gridlut");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const STRICT_C: &str = "-Wall -Wextra -Wconversion -pedantic -Werror";
/// The fixed layouts come first.
pub const TABLES: [(&str, &str); 5] = [
    ("firenet", "compact"),
    ("firenet", "flat"),
    ("fridge", "compact"),
    ("fridge", "flat"),
    ("fridge", "computed"),
];
pub const TABLE_BYTES: [usize; 4] = [504, 32_768, 128, 131_072];

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(
            self.code,
            Some(0),
            "{}{}",
            self.err,
            self.out.chars().take(4000).collect::<String>()
        );
        self.out
    }
}

#[track_caller]
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// A command from words with spaces between them. `ROOT` stands for the checkout.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace().map(|word| word.replace("ROOT", ROOT));
    let program = words.next().unwrap();
    let mut command = Command::new(if program == "gridlut" { GRIDLUT } else { &program });
    command.args(words);
    command
}

/// A new folder, removed unless the test fails.
pub struct Dir(pub PathBuf);

impl Dir {
    pub fn new() -> Self {
        Self::under(env!("CARGO_TARGET_TMPDIR").as_ref())
    }

    pub fn under(parent: &Path) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let path = parent.join(format!(
            "gridlut-{}-{}",
            std::process::id(),
            COUNT.fetch_add(1, Ordering::Relaxed)
        ));
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Ran {
        run(command(line).current_dir(&self.0), "")
    }

    /// Exports one of [`TABLES`].
    #[track_caller]
    pub fn export(&self, (puzzle, layout): (&str, &str), flags: &str) {
        self.run(&format!("gridlut export {puzzle} --layout {layout} {flags}")).ok();
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.join(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }
}

impl Drop for Dir {
    fn drop(&mut self) {
        if !thread::panicking() {
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// The library's answer at each of the 65,536 indices.
pub fn answers(puzzle: &str) -> Vec<u16> {
    let answer = |cells| match puzzle {
        "firenet" => firenet::max_blockhouses(firenet::Board::from_walls(cells)).into(),
        "placement" => firenet::placement(firenet::Board::from_walls(cells)).bits(),
        _ => fridge::switches(fridge::State::new(cells)).bits(),
    };
    (0..=u16::MAX).map(Cells::from_bits).map(answer).collect()
}

/// Checks a driver's output: the answer at each index, a line each.
#[track_caller]
pub fn assert_all_answers(puzzle: &str, output: &str) {
    let printed: Vec<u16> = output.lines().map(|line| line.trim().parse().unwrap()).collect();
    assert_eq!(printed.len(), 65_536);
    let wrong = printed.iter().zip(answers(puzzle)).position(|(&printed, right)| printed != right);
    assert_eq!(wrong, None, "{puzzle}");
}
