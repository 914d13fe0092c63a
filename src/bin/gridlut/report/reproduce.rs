//! A line for any POSIX shell that runs a solver on one input, just as `verify` did.
//!
//! The input goes through a file, since a solver may seek it or map it.

use crate::puzzle::{Case, Puzzle};
use crate::run::{Built, Line, environment};
use crate::shell;

/// How a solver was started.
pub enum Launch {
    Command(Line),
    Source(Box<Built>),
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
                steps.extend(preparation(built));
                steps.push(format!(r#"run() {{ {} "$@"; }}"#, small_environment(built)));
                steps.extend(built.steps.iter().map(|step| format!("run {}", shell::line(step))));
                steps.push(format!("run {} <.in", shell::line(&built.start)));
                steps
            }
        };
        format!(r#"(d=$(mktemp -d) && trap 'rm -rf "$d"' EXIT && {})"#, steps.join(" && "))
    }
}

fn small_environment(built: &Built) -> String {
    let names = environment::kept().filter(|name| !name.contains('('));
    let kept = names.map(|name| format!(r#" {name}="${name}""#));
    let locale = built.setting.locale.map(|locale| format!(" LC_ALL={locale}"));
    format!("env -i{}", kept.chain(locale).collect::<String>())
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

/// The shell commands that recreate the build's files and settings in an empty folder.
fn preparation(Built { setting, stack_kib, .. }: &Built) -> Vec<String> {
    let mut steps = Vec::from_iter(stack_kib.map(|kib| format!("ulimit -s {kib}")));
    steps.extend(setting.transcript.as_ref().map(|transcript| transcript.shell_line()));
    for (name, text) in &setting.files {
        let lines: Line = text.lines().map(Into::into).collect();
        steps.extend(name.split_once('/').map(|(folder, _)| format!("mkdir {folder}")));
        steps.push(format!(r"printf '%s\n' {} >{name}", shell::line(&lines)));
    }
    steps
}
