//! A line for any POSIX shell that runs a solver on one input, just as `verify` did.
//!
//! The input goes through a file, since a solver may seek it or map it.

use crate::puzzle::{Case, Puzzle};
use crate::run::{Built, Line, Transcript};
use crate::shell;

/// How a solver was started.
pub enum Launch {
    Command(Line),
    Source(Built),
}

impl Launch {
    pub fn reproduction(&self, puzzle: &dyn Puzzle, cases: &[Case]) -> String {
        let input = print_input(puzzle, cases);
        let steps = match self {
            Self::Command(line) => {
                vec![format!(r#"{input} >"$d/in""#), format!(r#"{} <"$d/in""#, shell::line(line))]
            }
            Self::Source(built) => {
                let mut steps = vec![r#"cd "$d""#.into(), format!("{input} >.in")];
                steps.extend(built.transcript.as_ref().map(transcribe));
                steps.extend(built.steps.iter().map(|step| shell::line(step)));
                steps.push(format!("{} <.in", shell::line(&built.start)));
                steps
            }
        };
        format!(r#"(d=$(mktemp -d) && trap 'rm -rf "$d"' EXIT && {})"#, steps.join(" && "))
    }
}

fn print_input(puzzle: &dyn Puzzle, cases: &[Case]) -> String {
    let print = |lines: &[u8]| {
        let lines = String::from_utf8_lossy(lines);
        format!(r"printf '%s\n' {}", lines.lines().collect::<Vec<_>>().join(" "))
    };
    if cases.len() <= 4 || cases.iter().any(|&case| case != cases[0]) {
        return print(&puzzle.input_for(cases));
    }
    let (one, end) = (puzzle.input_for(&cases[..1]), puzzle.input_for(&[]));
    let record = print(&one[..one.len() - end.len()]);
    let end = if end.is_empty() { String::new() } else { format!(" {};", print(&end)) };
    format!("{{ n=0; while [ $((n += 1)) -le {} ]; do {record}; done;{end} }}", cases.len())
}

fn transcribe(transcript: &Transcript) -> String {
    let read = if transcript.skips_mark { "tail -c +4" } else { "cat" };
    let filter = if transcript.is_ascii { r" | LC_ALL=C tr '\200-\377' '[?*]'" } else { "" };
    let [from, to] = [transcript.of.as_os_str(), transcript.name.as_ref()].map(shell::word);
    format!("{read} {from}{filter} >{to}")
}
