//! The layouts that a search has found, and the choice among them by the user's limits.

use super::cost::ONE;
use super::layout::Candidate;
use super::specification::Specification;
use super::tuning::{ESTIMATE_MARGIN_AT_LEAST, ESTIMATE_MARGIN_PERCENT};
use super::tuning::{NEARLY_SMALLEST_PERCENT, PERCENT_WORTH_TWICE_THE_SPEED};
use super::{Error, ErrorKind, Estimate, Options, Packed, Table, finder};
use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::fmt;

/// What a search has found. None of it is checked until it is taken.
pub struct Candidates<'a> {
    /// The user's table. If its values have names, they are numbered anew.
    table: Cow<'a, Table>,
    options: Options,
    /// The estimate for the plain array, whether or not the limits allow it.
    plain: Option<Estimate>,
    /// Every layout that is worth keeping, the smallest first.
    all: Vec<Candidate>,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(
        table: &'a Table,
        options: Options,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Error> {
        options.validate(table)?;
        Specification::new(table, options)?;
        let renumbered = table.names.as_ref().map(|names| table.renumbered(names, options.target));
        let table = renumbered.map_or(Cow::Borrowed(table), Cow::Owned);
        let specification = Specification::new(&table, options)?;
        let (mut all, array) = finder::find(&specification, options, progress);
        if let Some(array) = array.as_ref().filter(|array| allows(options, array)) {
            // An expression of unknown size costs a byte here, and may be larger.
            let has_no_more_values =
                |it: &Candidate| it.estimate().unsized_values <= array.estimate().unsized_values;
            let is_surely_smaller =
                |it: &Candidate| it.cost.size + estimate_margin(it) < array.cost.size;
            all.retain(|it| is_surely_smaller(it) && has_no_more_values(it));
        }
        let plain = array.as_ref().map(Candidate::estimate);
        all.extend(array);
        if all.is_empty() {
            return Err(Error::new(
                ErrorKind::Internal,
                "no perfect hash was found for these keys",
            ));
        }
        all.sort_by_key(|it| it.cost);
        Ok(Self { table, options, plain, all })
    }

    /// The size and time of a plain array, to compare with. It is `None` if keys reach too far to
    /// have one, or if an FPGA's table is too long.
    #[must_use]
    pub fn plain(&self) -> Option<Estimate> {
        self.plain
    }

    /// The look-up that suits the limits best. With a limit on bytes, that is the quickest. With a
    /// limit on cycles, it is the smallest. With neither, it is the quickest within 3% of the
    /// smallest. Of two that cost the same, it is the one with less error.
    ///
    /// # Errors
    ///
    /// If a limit cannot be met.
    pub fn best(self) -> Result<Packed, Error> {
        let eligible = self.within(self.options)?;
        let cost = preferred(&eligible, self.options).map(|it| it.cost);
        let ties = self.check_all(eligible.into_iter().filter(|it| Some(it.cost) == cost))?;
        let by_error = |a: &Packed, b: &Packed| {
            a.max_error().cmp(&b.max_error()).then(a.mean_error().total_cmp(&b.mean_error()))
        };
        let best = ties.into_iter().min_by(by_error);
        best.ok_or_else(|| Error::new(ErrorKind::Internal, "a fault in gridlut: no layout is left"))
    }

    /// The smallest look-up that takes at most half the cycles of the [best](Self::best), if that has at
    /// most 15% more bytes. A limit on bytes may have ruled it out. Hot indices are not counted.
    #[must_use]
    pub fn much_quicker(&self) -> Option<Estimate> {
        let best = preferred(&self.within(self.options).ok()?, self.options)?;
        let unlimited = Options { max_bytes: None, ..self.options };
        let mut quick = self.within(unlimited).ok()?;
        quick.retain(|it| 2 * it.cost.cycles() <= best.cost.cycles());
        let smallest = quick.into_iter().min_by_key(|it| guarded_size(it))?.estimate();
        let most = best.estimate().size() * (100 + PERCENT_WORTH_TWICE_THE_SPEED) / 100;
        let has_no_more_values = smallest.unsized_values <= best.estimate().unsized_values;
        (smallest.size() <= most && has_no_more_values).then_some(smallest)
    }

    /// The look-ups that trade size against time, from the plain array to the smallest. An FPGA
    /// trades size against loads.
    ///
    /// # Errors
    ///
    /// If a limit cannot be met.
    pub fn layouts(self) -> Result<Vec<Packed>, Error> {
        let mut rows = self.within(self.options)?;
        let is_timed = self.options.target.description().is_timed();
        let mut to_beat = usize::MAX;
        rows.retain(|it| {
            let slowness = if is_timed { it.cost.cycles() } else { it.cost.loads };
            let is_quicker = slowness < to_beat;
            to_beat = to_beat.min(slowness);
            is_quicker || it.is_plain
        });
        self.check_all(rows.into_iter().rev())
    }

    /// Runs one of these candidates against the table.
    pub(super) fn check(&self, candidate: &Candidate) -> Result<Packed, Error> {
        let specification = Specification::new(&self.table, self.options)?;
        Packed::new(candidate.clone(), &specification, self.options)
    }

    fn check_all<'c>(
        &self,
        some: impl Iterator<Item = &'c Candidate>,
    ) -> Result<Vec<Packed>, Error> {
        some.map(|candidate| self.check(candidate)).collect()
    }

    /// The candidates that keep to `limits`, the smallest first. Fails if there is none.
    pub(super) fn within(&self, limits: Options) -> Result<Vec<&Candidate>, Error> {
        let Options { max_loads, max_bytes, max_cycles, target, .. } = limits;
        let (on, most_data) = (target.name(), target.description().most_data);
        let mut eligible: Vec<&Candidate> = self.all.iter().collect();
        keep_within(&mut eligible, Some(max_loads), |it| it.loads).map_err(|(most, nearest)| {
            let loads = if nearest == 1 { "one load".into() } else { format!("{nearest} loads") };
            let message = format!("this table needs {loads} at least, not {most}");
            Error::new(ErrorKind::MaxLoads { nearest }, message)
        })?;
        let data = |it: &Estimate| it.data_bytes + it.unsized_values;
        keep_within(&mut eligible, Some(most_data), data).map_err(|(most, nearest)| {
            let holds = format!("{on} holds at most {most} bytes of data in a look-up");
            Error::new(
                ErrorKind::TooLarge { nearest },
                format!("{holds}; the smallest takes {nearest}"),
            )
        })?;
        keep_within(&mut eligible, max_bytes, |it| it.size_to_limit(target))
            .map_err(|(most, nearest)| Error::too_many_bytes(on, most, nearest))?;
        keep_within(&mut eligible, max_cycles, |it| it.cycles).map_err(|(most, nearest)| {
            let within: String =
                max_bytes.map(|most| format!(" within {most} bytes")).unwrap_or_default();
            let refusal = format!("no look-up{within} is as quick as {most} cycles on {on}");
            Error::new(
                ErrorKind::MaxCycles { nearest },
                format!("{refusal}; the quickest takes {nearest}"),
            )
        })?;
        Ok(eligible)
    }
}

/// Keeps the candidates whose `measure` is at most `most`. If there are none, the error is that limit
/// and the nearest that can be met.
fn keep_within(
    candidates: &mut Vec<&Candidate>,
    most: Option<usize>,
    measure: impl Fn(&Estimate) -> usize,
) -> Result<(), (usize, usize)> {
    let Some(most) = most else { return Ok(()) };
    let nearest = candidates.iter().map(|it| measure(&it.estimate())).min().unwrap_or(0);
    candidates.retain(|it| measure(&it.estimate()) <= most);
    if nearest > most { Err((most, nearest)) } else { Ok(()) }
}

/// The one of `eligible` that [`Candidates::best`] describes, for these `limits`.
pub(super) fn preferred<'c>(eligible: &[&'c Candidate], limits: Options) -> Option<&'c Candidate> {
    let smallest = eligible.iter().copied().min_by_key(|it| guarded_size(it))?;
    let nearly_smallest = smallest.cost.size * (100 + NEARLY_SMALLEST_PERCENT) / 100;
    let (most, may_be_inexact) = match (limits.max_bytes, limits.max_cycles) {
        (Some(_), _) => (u64::MAX, true),
        (None, Some(_)) => return Some(smallest),
        (None, None) if smallest.is_exact => (nearly_smallest, false),
        // Allowing an error never gives a larger result than allowing none.
        (None, None) => {
            let exact: Vec<&Candidate> =
                eligible.iter().copied().filter(|it| it.is_exact).collect();
            let exact_size = preferred(&exact, limits).map_or(u64::MAX, |it| it.cost.size);
            (nearly_smallest.min(exact_size), true)
        }
    };
    let is_near = |it: &&Candidate| it.cost.size <= most && (it.is_exact || may_be_inexact);
    eligible.iter().copied().filter(is_near).min_by_key(|it| (it.cost.time, guarded_size(it)))
}

/// A candidate's size, with a surcharge if it is not exact. An error is not worth a gain that may be none
/// once the code is compiled.
fn guarded_size(candidate: &Candidate) -> u64 {
    candidate.cost.size + if candidate.is_exact { 0 } else { estimate_margin(candidate) / 2 }
}

/// Every candidate within the limits, checked, and not only those worth listing. The smallest is first.
pub fn all_candidates(candidates: Candidates) -> Result<Vec<Packed>, Error> {
    candidates.check_all(candidates.within(candidates.options)?.into_iter())
}

/// The same candidates, to be held against another `table`. So a test can see the check refuse them.
pub fn mismatched<'a>(candidates: Candidates, table: &'a Table) -> Candidates<'a> {
    let Candidates { options, plain, all, .. } = candidates;
    Candidates { table: Cow::Borrowed(table), options, plain, all }
}

/// Whether every limit but the one on bytes allows `candidate`.
fn allows(Options { max_loads, max_cycles, target, .. }: Options, candidate: &Candidate) -> bool {
    let Estimate { loads, cycles, data_bytes, .. } = candidate.estimate();
    loads <= max_loads
        && max_cycles.is_none_or(|most| cycles <= most)
        && data_bytes <= target.description().most_data
}

/// How much larger than its estimate a candidate may turn out. Its data is exact.
pub(super) fn estimate_margin(candidate: &Candidate) -> u64 {
    let Estimate { code_bytes, luts, .. } = candidate.estimate();
    let share = luts.unwrap_or(code_bytes) as u64 * ONE * ESTIMATE_MARGIN_PERCENT / 100;
    share.max(ESTIMATE_MARGIN_AT_LEAST * ONE)
}

impl fmt::Debug for Candidates<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Candidates").field("count", &self.all.len()).finish_non_exhaustive()
    }
}
