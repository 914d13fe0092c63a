//! Takes a multiple of the index out. This suits a table that is mostly its own index, as a case
//! mapping is.

use super::{Steps, listed};
use crate::pack::layout::{Input, Parts, Split, Step};
use crate::pack::tuning::COMMONEST_SLOPE_IN;
use alloc::format;

struct Slope(i64);

pub fn propose(&Input { values, statistics, .. }: &Input) -> Steps {
    if statistics.range().bits() > 40 || statistics.slope.is_some() {
        return Steps::new();
    }
    // Boyer and Moore's vote finds the commonest difference, if any is in the majority.
    let (mut leader, mut lead) = (0, 0);
    for pair in values.windows(2) {
        leader = if lead == 0 { pair[1] - pair[0] } else { leader };
        lead += if pair[1] - pair[0] == leader { 1 } else { -1 };
    }
    let count = values.windows(2).filter(|pair| pair[1] - pair[0] == leader).count();
    listed((leader != 0 && COMMONEST_SLOPE_IN * count >= values.len()).then_some(Slope(leader)))
}

impl Step for Slope {
    fn split(&self, input: &Input) -> Option<Split> {
        let slope = self.0;
        let differences = input.values.iter().zip(0..).map(|(value, at)| value - slope * at);
        let mut parts = Parts::default();
        let difference = parts.add("difference", differences.collect());
        let line = if slope == 1 { "the index".into() } else { format!("{slope} times the index") };
        let comment = format!("What is stored is the difference from {line}.");
        Some(Split::new(line + " plus a difference", comment, parts, move |index, read| {
            let difference = read(difference, index).named("difference");
            if slope < 0 { difference - index * -slope } else { difference + index * slope }
        }))
    }
}
