//! The result of `verify`, for people and as JSON.

pub mod progress;

use crate::judge::{Verdict, shrink::Counterexample};
use crate::puzzle::draw::{Panel, side_by_side};
use crate::run::{MB, Solver};
use crate::{console::Palette, puzzle::Case, sys, text};
use std::sync::atomic::Ordering::Relaxed;
use std::{ffi::OsStr, time::Duration};

/// The most lines of any one output that are shown.
const LINES: usize = 18;

pub struct Report<'a> {
    pub solver: &'a Solver<'a>,
    pub checked: usize,
    /// Every input that a judge may ask, whether or not it was in the sample.
    pub total: usize,
    pub failed: usize,
    pub is_sample: bool,
    pub elapsed: Duration,
    pub counterexample: Option<Counterexample>,
}

impl Report<'_> {
    pub fn json(&self) -> String {
        let puzzle = self.solver.puzzle;
        let string = |bytes: &[u8]| text::json(&String::from_utf8_lossy(bytes));
        let describe = |found: &Counterexample| {
            text::json_object(&[
                ("input", string(&puzzle.input_for(&found.cases))),
                ("expected", string(&puzzle.output_for(&found.cases))),
                ("actual", string(&found.fault.stdout)),
                ("stderr", string(&found.fault.stderr_tail)),
                ("cases", found.cases.len().to_string()),
                ("message", text::json(&found.fault.mistakes[0].message)),
                ("reproduce", text::json(&self.reproduction(&found.cases))),
            ])
        };
        let found = self.counterexample.as_ref();
        let memory =
            sys::MEASURES_MEMORY.then(|| self.solver.peak_memory.load(Relaxed).to_string());
        text::json_object(&[
            ("puzzle", text::json(puzzle.about().name)),
            ("verdict", text::json(found.map_or("pass", |found| found.fault.verdict().name()))),
            ("checked", self.checked.to_string()),
            ("total", self.total.to_string()),
            ("failed", self.failed.to_string()),
            ("sampled", self.is_sample.to_string()),
            ("seconds", format!("{:.3}", self.elapsed.as_secs_f64())),
            ("peak_memory_bytes", memory.unwrap_or("null".into())),
            ("counterexample", found.map_or("null".into(), describe)),
        ]) + "\n"
    }

    pub fn text(&self, palette: Palette) -> String {
        let cases = text::count(self.checked, self.solver.puzzle.about().noun);
        let mut report = match &self.counterexample {
            Some(found) => self.failure(found, palette),
            None if self.is_sample => {
                format!("{}: right on a sample of {cases}\n", palette.good("pass"))
            }
            None => format!("{}: right on all {cases}\n", palette.good("pass")),
        };
        if self.is_sample {
            report += match self.counterexample {
                Some(_) => "This was a sample, so a smaller counterexample may exist.\n",
                None => "A sample is no proof: leave out --sample to check every input.\n",
            };
        }
        report + &self.summary()
    }

    fn summary(&self) -> String {
        let peak = self.solver.peak_memory.load(Relaxed);
        let megabytes = peak.div_ceil(MB);
        let memory = match peak {
            0 => String::new(),
            _ if peak <= sys::own_peak_memory() => format!(", peak memory at most {megabytes} MB"),
            _ => format!(", peak memory {megabytes} MB"),
        };
        format!(
            "Checked {} of {}, {} failed ({}, {:.2} s{memory}).\n",
            text::number(self.checked),
            text::count(self.total, self.solver.puzzle.about().noun),
            text::number(self.failed),
            text::count(self.solver.runs.load(Relaxed), "run"),
            self.elapsed.as_secs_f64(),
        )
    }

    fn failure(&self, found: &Counterexample, palette: Palette) -> String {
        let (puzzle, about) = (self.solver.puzzle, self.solver.puzzle.about());
        let Counterexample { cases, fault, is_repeatable } = found;
        let (mistake, noun) = (&fault.mistakes[0], about.noun);
        let case = cases[mistake.at];
        let mut report = format!("{}: {}\n", palette.bad(mistake.verdict.name()), mistake.message);

        let many = text::count(cases.len(), noun);
        report += &match (cases.len(), is_repeatable) {
            (1, _) => {
                format!("The smallest {noun} that fails is {}\n", about.syntax.one_line(case))
            }
            (_, true) => format!(
                "A {noun} that passes alone fails after others. The shortest failing input found has \
                 {many}.\nLook for state that is not reset, or for a limit on the number of {noun}s.\n"
            ),
            (_, false) => format!(
                "It failed once on an input of {many}, but not when that was run again.\n\
                 Look for uninitialised memory, or for a dependence on time or chance.\n"
            ),
        };
        let shown = cases.iter().zip(1..).skip(cases.len().saturating_sub(6));
        let caption = |n: usize| if cases.len() == 1 { noun.into() } else { format!("{noun} {n}") };
        let panels: Vec<Panel> =
            shown.map(|(&case, n)| Panel::of(&caption(n), &about.syntax, case)).collect();
        report += &side_by_side(&panels);
        report += &format!("\n  expected  {}\n", excerpt(&puzzle.output_for(cases)));
        report += &format!("  actual    {}\n\n", excerpt(&fault.stdout));

        if let Some(moves) = mistake.moves {
            report += &self.replay(case, moves, palette);
        } else if mistake.verdict == Verdict::WrongAnswer && !about.lists_cells {
            report += &(puzzle.explain(case, palette) + "\n");
        }
        let stderr = String::from_utf8_lossy(&fault.stderr_tail);
        if !stderr.trim().is_empty() {
            report += "The end of its standard error:\n";
            for line in stderr.lines().skip(stderr.lines().count().saturating_sub(LINES)) {
                report += &format!("  | {}\n", text::escape(line));
            }
            report.push('\n');
        }
        report + &format!("Reproduce: {}\n", self.reproduction(cases))
    }

    /// Draws the right moves, the solver's, and what the solver's leave.
    fn replay(&self, case: Case, moves: gridlut::Cells, palette: Palette) -> String {
        let (puzzle, about) = (self.solver.puzzle, self.solver.puzzle.about());
        let (right, left) =
            (puzzle.solve(case), Case { marked: puzzle.replay(case, moves), ..case });
        let panel = |caption, cells: gridlut::Cells| {
            Panel::new(caption, case.size, |row, column| match cells.contains(row, column) {
                true if right.contains(row, column) => palette.good('O'),
                true => palette.bad('O'),
                false => ".".into(),
            })
        };
        let outcome = match left.marked.len() {
            0 => "Its moves work, but fewer would do.".to_owned(),
            count => format!("Its moves leave {count} of the cells {}.", about.marked),
        };
        let panels = [
            panel("expected", right),
            panel("actual", moves),
            Panel::of("result", &about.syntax, left),
        ];
        format!("{outcome}\n{}\n", side_by_side(&panels))
    }

    /// A shell command that feeds `cases` to the solver.
    fn reproduction(&self, cases: &[Case]) -> String {
        let puzzle = self.solver.puzzle;
        let print = |lines: &[u8]| {
            let lines = String::from_utf8_lossy(lines);
            format!(r"printf '%s\n' {}", lines.lines().collect::<Vec<_>>().join(" "))
        };
        let feed = if cases.len() > 4 && cases.iter().all(|&case| case == cases[0]) {
            let (one, end) = (puzzle.input_for(&cases[..1]), puzzle.input_for(&[]));
            let record = print(&one[..one.len() - end.len()]);
            let end = if end.is_empty() { String::new() } else { format!(" {};", print(&end)) };
            format!("{{ for i in $(seq {}); do {record}; done;{end} }}", cases.len())
        } else {
            print(&puzzle.input_for(cases))
        };
        let command: Vec<String> =
            self.solver.command.iter().map(|word| shell_word(word)).collect();
        format!("{feed} | {}", command.join(" "))
    }
}

/// An output on one line, with `/` for each line end, cut short if it is long.
fn excerpt(output: &[u8]) -> String {
    if output.is_empty() {
        return "(nothing)".into();
    }
    let output = String::from_utf8_lossy(output);
    let joined = output.split_terminator('\n').take(LINES).collect::<Vec<_>>().join(" / ");
    let shown: String = joined.chars().take(120).collect();
    let is_cut = shown.len() < joined.len() || output.lines().count() > LINES;
    text::escape(&shown) + if is_cut { " [..]" } else { "" }
}

fn shell_word(word: &OsStr) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"+,-./:@_".contains(byte);
    match word.to_str() {
        Some(word) if !word.is_empty() && word.as_bytes().iter().all(is_plain) => word.into(),
        Some(word) if text::escape(word) == word => format!("'{}'", word.replace('\'', r"'\''")),
        _ => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
