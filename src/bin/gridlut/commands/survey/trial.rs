//! Packs a constant's bytes as each type of integer, since a symbol does not say which it has.

use crate::pack::{self, ErrorKind, Estimate, Options, Table, Target, Type};
use crate::table_file::{self, compiled::Constant, compiled::element_len};
use crate::{parallel, progress::Bar};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subject<'a> {
    pub data: Constant<'a>,
    pub target: Target,
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub element: Type,
    pub estimate: Estimate,
}

/// For each of `subjects`, the type as which it packs smallest, if it then shrinks at all.
pub fn best_of_each(subjects: &[Subject]) -> Result<Vec<Option<Outcome>>, pack::Error> {
    let mut seen = HashSet::new();
    let distinct = subjects.iter().copied().filter(|&subject| seen.insert(subject));
    let mut trials: Vec<(Subject, Type)> =
        distinct.flat_map(|subject| subject.types().map(move |it| (subject, it))).collect();
    // The longest tables go first, so that the cores finish together.
    trials.sort_by_key(|(subject, element)| Reverse(subject.len_as(*element)));

    let mut bar = Bar::new();
    let show_progress =
        |done| bar.show(done, trials.len(), || format!("{done} of {} trials", trials.len()));
    let estimates = parallel::map(
        trials.iter(),
        |&(subject, element)| subject.estimate(element),
        show_progress,
    );

    let mut best: HashMap<Subject, Outcome> = HashMap::new();
    for (&(subject, element), estimate) in trials.iter().zip(estimates) {
        let Some(estimate) = estimate?.filter(|it| it.size() < subject.data.bytes.len()) else {
            continue;
        };
        let cost = |it: Estimate| (it.size(), it.cycles);
        if best.get(&subject).is_none_or(|so_far| cost(estimate) < cost(so_far.estimate)) {
            best.insert(subject, Outcome { element, estimate });
        }
    }
    Ok(subjects.iter().map(|subject| best.get(subject).copied()).collect())
}

impl Subject<'_> {
    fn len_as(self, element: Type) -> usize {
        self.data.bytes.len() / element_len(element)
    }

    /// The element types that the bytes can be an array of. A signed type counts only if some value
    /// is then negative.
    fn types(self) -> impl Iterator<Item = Type> {
        use Type::*;
        [U8, I8, U16, I16, U32, I32, U64, I64].into_iter().filter(move |&element| {
            let fits = self.data.bytes.len() % element_len(element) == 0
                && self.len_as(element) <= Table::MAX_ENTRIES;
            fits && (!element.holds(-1) || self.data.values(element).any(|value| value < 0))
        })
    }

    /// The estimate that `pack --quick` gives for the bytes as an array of `element`. It is `None`
    /// if the target cannot hold any look-up.
    fn estimate(self, element: Type) -> Result<Option<Estimate>, pack::Error> {
        let table = table_file::list(&self.data.values(element).collect::<Vec<_>>())?;
        match table.pack_with(Options::new().target(self.target).result_type(element)) {
            Err(error) if matches!(error.kind(), ErrorKind::TooLarge { .. }) => Ok(None),
            packed => packed.map(|it| Some(it.estimate())),
        }
    }
}
