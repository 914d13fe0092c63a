//! What a counterexample shows, and where to look for its cause.

use crate::judge::grade::Clue;
use crate::judge::{Failure, Rank, Repeat, Verdict};
use crate::{puzzle::About, text};

/// The failing input in words: its one case, or the number of its cases.
pub fn input(about: &About, failure: &Failure) -> String {
    match failure.cases[..] {
        [case] => about.syntax.one_line(case),
        ref cases => format!("an input of {}", text::count(cases.len(), about.noun)),
    }
}

/// Says just what is known of a failure, in whole lines.
pub fn claim(about: &About, failure: &Failure) -> String {
    let (noun, many) = (about.noun, text::count(failure.cases.len(), about.noun));
    let input = input(about, failure);
    match (failure.repeat, failure.rank) {
        (Repeat::Untried, _) => {
            format!("It failed on {input}. The work was cut short before that was confirmed.\n")
        }
        (Repeat::NotAlways, _) => format!(
            "It failed on {input}, but that did not repeat each time it was run again.\n\
             Look for uninitialised memory, or for a dependence on time or chance.\n"
        ),
        _ if !failure.is_single() => format!(
            "A {noun} that passes alone fails after others. The shortest failing input found has \
             {many}.\n{}\n",
            order_hint(about, failure)
        ),
        (_, Rank::Smallest) => format!("The smallest {noun} that fails is {input}\n"),
        (_, Rank::SmallestOfSample) => format!(
            "The smallest {noun} of the sample that fails is {input}\n\
             This was a sample, so a smaller counterexample may exist.\n"
        ),
        (_, Rank::Unknown) => {
            format!("It fails on {input}\nSome smaller {noun}s are not known to pass.\n")
        }
    }
}

fn order_hint(about: &About, failure: &Failure) -> String {
    let (noun, mistake) = (about.noun, failure.fault.first());
    if about.batch == 1 && mistake.at == 1 && mistake.clue == Some(Clue::StopsShort) {
        format!(
            "It reads one {noun} and stops, which is all that the judge asks: leave out --batch."
        )
    } else if about.batch == 1 {
        format!(
            "The judge gives one {noun} to a run. If the solver counts on that, leave out --batch."
        )
    } else {
        format!("Look for state that is not reset, or for a limit on the number of {noun}s.")
    }
}

/// The likely cause of a mistake that beginners make. A compiler's warning is better than a guess.
pub fn hint(failure: &Failure, warnings: &[String]) -> Option<&'static str> {
    let fault = &failure.fault;
    let is_silent = fault.stdout.is_empty() && fault.stderr_tail.is_empty() && warnings.is_empty();
    if fault.first().clue == Some(Clue::CountsFromZero) {
        Some("Rows and columns are counted from 1, not from 0.")
    } else if is_silent && failure.is_single() && fault.verdict() == Verdict::BadOutput {
        Some("It printed nothing at all. Is a freopen left in, or is its output never flushed?")
    } else {
        None
    }
}
