//! A report as text for people.

use super::{Outcome, Report, Tried, advice};
use crate::draw::{self, side_by_side};
use crate::judge::{Failure, Findings, Verdict, runner::MB};
use crate::puzzle::picture::{Panel, Tone};
use crate::text::{SHOWN_LINES, quote_lines};
use crate::{console::Palette, puzzle::Case, shell, sys, text};
use gridlut::Cells;

impl Report<'_> {
    pub fn prose(&self, palette: Palette) -> String {
        let notes: String = self.notes.iter().flat_map(|note| [note, "\n"]).collect();
        let tried = match &self.outcome {
            Outcome::Tried(tried) => tried,
            Outcome::Rejected(rejection) => {
                let (verdict, program) = (palette.bad("compile-error"), &rejection.line[..1]);
                let messages = quote_lines(rejection.first_messages().lines());
                return format!("{verdict}: {} says:\n{messages}{notes}", shell::line(program));
            }
        };
        let mut report = match &tried.findings.counterexample {
            Some(failure) => self.counterexample_in_prose(tried, failure, palette),
            None => self.pass(&tried.findings, palette),
        };
        report += &notes;
        if tried.findings.fails_in_company {
            report += "It also failed beside its own copies, and passed the same input alone.\n";
        }
        report + &self.summary(tried)
    }

    /// The text for a pass. It says what was shown, and no more.
    fn pass(&self, findings: &Findings, palette: Palette) -> String {
        let noun = self.puzzle.about().noun;
        let (pass, cases) = (palette.good("pass"), text::count(findings.checked, noun));
        let mut report = match self.is_sample {
            true => format!(
                "{pass}: right on a sample of {cases}\n\
                 A sample is no proof: leave out --sample to check every input.\n"
            ),
            false => format!("{pass}: right on all {cases}\n"),
        };
        report += &match findings.longest_input {
            0 | 1 => format!("The longest input held 1 {noun}, so no order was tried.\n"),
            longest => format!(
                "The longest input held {}. Orders were mixed, not exhausted.\n",
                text::count(longest, noun)
            ),
        };
        if findings.is_warm {
            report += "The starts were warm, and a few were held against cold ones; --cold makes all cold.\n";
        }
        report
    }

    fn summary(&self, Tried { findings, usage, .. }: &Tried) -> String {
        let megabytes = usage.peak_memory.div_ceil(MB);
        let memory = match usage.peak_memory {
            0 => String::new(),
            peak if peak <= sys::own_peak_memory() => {
                format!(", peak memory at most {megabytes} MB")
            }
            _ => format!(", peak memory {megabytes} MB"),
        };
        format!(
            "Checked {} of {}, {} failed ({}, {:.2} s{memory}).\n",
            text::number(findings.checked),
            text::count(self.total, self.puzzle.about().noun),
            text::number(findings.failed),
            text::count(usage.runs, "run"),
            self.elapsed.as_secs_f64(),
        )
    }

    fn counterexample_in_prose(
        &self,
        tried: &Tried,
        failure: &Failure,
        palette: Palette,
    ) -> String {
        let (puzzle, about) = (self.puzzle, self.puzzle.about());
        let Failure { cases, fault, .. } = failure;
        let (mistake, noun) = (fault.first(), about.noun);
        let case = cases[mistake.at];
        let mut report = format!("{}: {}\n", palette.bad(mistake.verdict.name()), mistake.message);
        report += &advice::claim(about, failure);
        report.extend(advice::hint(failure, &self.warnings).map(|hint| format!("{hint}\n")));
        if !self.warnings.is_empty() {
            report +=
                "The compiler warns of a missing return, which can derail an optimised program:\n";
            report += &quote_lines(self.warnings.iter().take(SHOWN_LINES).map(String::as_str));
        }

        let shown = cases.iter().zip(1..).skip(cases.len().saturating_sub(6));
        let caption = |n: usize| if cases.len() == 1 { noun.into() } else { format!("{noun} {n}") };
        let panels: Vec<Panel> =
            shown.map(|(&case, n)| Panel::of(&caption(n), &about.syntax, case)).collect();
        report += &side_by_side(&panels, palette);
        report += &format!("\n  expected  {}\n", excerpt(&puzzle.output_for(cases)));
        report += &format!("  actual    {}\n\n", excerpt(&fault.stdout));

        if let Some(moves) = mistake.moves {
            report += &self.replay(case, moves, palette);
        } else if mistake.verdict == Verdict::WrongAnswer && !about.lists_cells {
            report += &(draw::explanation(&puzzle.explain(case), palette) + "\n");
        }
        let stderr = String::from_utf8_lossy(&fault.stderr_tail);
        if !stderr.trim().is_empty() {
            let last = stderr.lines().skip(stderr.lines().count().saturating_sub(SHOWN_LINES));
            report += &format!("The end of its standard error:\n{}\n", quote_lines(last));
        }
        report + &format!("Reproduce: {}\n", tried.launch.reproduction(puzzle, cases))
    }

    /// Draws the right moves, the solver's, and what the solver's leave.
    fn replay(&self, case: Case, moves: Cells, palette: Palette) -> String {
        let (puzzle, about) = (self.puzzle, self.puzzle.about());
        let (right, left) =
            (puzzle.solve(case), Case { marked: puzzle.replay(case, moves), ..case });
        let panel = |caption, cells: Cells| {
            Panel::new(caption, case.size, |row, column| match cells.contains(row, column) {
                true if right.contains(row, column) => ('O', Tone::Good),
                true => ('O', Tone::Bad),
                false => ('.', Tone::Plain),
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
        format!("{outcome}\n{}\n", side_by_side(&panels, palette))
    }
}

/// An output on one line, with `/` for each line end, cut short if it is long.
fn excerpt(output: &[u8]) -> String {
    if output.is_empty() {
        return "(nothing)".into();
    }
    let output = String::from_utf8_lossy(output);
    let joined = output.split_terminator('\n').take(SHOWN_LINES).collect::<Vec<_>>().join(" / ");
    let shown: String = joined.chars().take(120).collect();
    let is_cut = shown.len() < joined.len() || output.lines().count() > SHOWN_LINES;
    text::escape(&shown) + if is_cut { " [..]" } else { "" }
}
