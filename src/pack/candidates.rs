//! The layouts that a search has found, and the choice among them by the user's limits.

use super::cost::ONE;
use super::layout::Candidate;
use super::specification::Specification;
use super::tuning::{DOUBT_AT_LEAST, DOUBT_PERCENT, NEARLY_SMALLEST_PERCENT};
use super::{Error, ErrorKind, Estimate, Options, Packed, Table, finder};
use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::fmt;

/// What a search has found. None of it is checked until it is taken.
pub struct Candidates<'a> {
    /// If its values have names, they are numbered anew.
    table: Cow<'a, Table>,
    options: Options,
    /// That of the plain array, whether or not the limits allow it.
    plain: Option<Estimate>,
    /// The smallest is first.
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
            all.retain(|it| it.cost.size + doubt(it) < array.cost.size && has_no_more_values(it));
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

    /// The size and time of a plain array, to compare with. Keys may reach too far to have one, and an
    /// FPGA's table may be too long.
    #[must_use]
    pub fn plain(&self) -> Option<Estimate> {
        self.plain
    }

    /// With a limit on bytes, the quickest. With a limit on cycles, the smallest. With neither, the
    /// quickest within 3% of the smallest. Of two that cost the same, it takes the one with less error.
    ///
    /// # Errors
    ///
    /// If a limit cannot be met.
    pub fn best(mut self) -> Result<Packed, Error> {
        self.apply_the_limits()?;
        let cost = self.preferred(|_| true).map(|it| it.cost);
        self.all.retain(|it| Some(it.cost) == cost);
        let by_error = |a: &Packed, b: &Packed| {
            a.max_error().cmp(&b.max_error()).then(a.mean_error().total_cmp(&b.mean_error()))
        };
        let best = self.checked()?.into_iter().min_by(by_error);
        best.ok_or_else(|| Error::new(ErrorKind::Internal, "a fault in gridlut: no layout is left"))
    }

    /// The best of those that `is_eligible` passes.
    fn preferred(&self, is_eligible: fn(&Candidate) -> bool) -> Option<&Candidate> {
        let eligible = || self.all.iter().filter(|it| is_eligible(it));
        // An error is not worth a gain that may be none once it is compiled.
        let size = |it: &Candidate| it.cost.size + if it.is_exact { 0 } else { doubt(it) / 2 };
        let smallest = eligible().min_by_key(|it| size(it))?;
        let nearly_smallest = smallest.cost.size * (100 + NEARLY_SMALLEST_PERCENT) / 100;
        let (most, may_be_off) = match (self.options.max_bytes, self.options.max_cycles) {
            (Some(_), _) => (u64::MAX, true),
            (None, Some(_)) => return Some(smallest),
            (None, None) if smallest.is_exact => (nearly_smallest, false),
            // An allowed error never gives a larger result than none.
            (None, None) => {
                let exact = self.preferred(|it| it.is_exact).map_or(u64::MAX, |it| it.cost.size);
                (nearly_smallest.min(exact), true)
            }
        };
        let is_near = |it: &&Candidate| it.cost.size <= most && (it.is_exact || may_be_off);
        eligible().filter(is_near).min_by_key(|it| (it.cost.time, size(it)))
    }

    /// The trade of size against time, from the plain array to the smallest. An FPGA trades size
    /// against loads.
    ///
    /// # Errors
    ///
    /// If a limit cannot be met.
    pub fn layouts(mut self) -> Result<Vec<Packed>, Error> {
        self.apply_the_limits()?;
        let is_timed = self.options.target.description().is_timed();
        let mut to_beat = usize::MAX;
        self.all.retain(|it| {
            let slowness = if is_timed { it.cost.cycles() } else { it.cost.loads };
            let is_quicker = slowness < to_beat;
            to_beat = to_beat.min(slowness);
            is_quicker || it.is_plain
        });
        self.all.reverse();
        self.checked()
    }

    fn checked(self) -> Result<Vec<Packed>, Error> {
        let specification = Specification::new(&self.table, self.options)?;
        self.all.into_iter().map(|it| Packed::new(it, &specification, self.options)).collect()
    }

    fn apply_the_limits(&mut self) -> Result<(), Error> {
        let Options { max_loads, max_bytes, max_cycles, target, .. } = self.options;
        let (on, most_data) = (target.name(), target.description().most_data);
        self.limit(
            Some(max_loads),
            |it| it.loads,
            |most, nearest| {
                let loads =
                    if nearest == 1 { "one load".into() } else { format!("{nearest} loads") };
                (
                    ErrorKind::MaxLoads { nearest },
                    format!("this table needs {loads} at least, not {most}"),
                )
            },
        )?;
        self.limit(
            Some(most_data),
            |it| it.data_bytes + it.unsized_values,
            |most, nearest| {
                let holds = format!("{on} holds at most {most} bytes of data in a look-up");
                (ErrorKind::TooLarge { nearest }, format!("{holds}; the smallest takes {nearest}"))
            },
        )?;
        // Few types that a table of names has are wider than a pointer.
        let pointer_bytes = target.description().pointer_bits as usize / 8;
        let size = |it: &Estimate| it.size() + it.unsized_values * pointer_bytes;
        self.limit(max_bytes, size, |most, nearest| {
            let refusal = format!("no look-up fits in {most} bytes on {on}");
            (ErrorKind::MaxBytes { nearest }, format!("{refusal}; the smallest takes {nearest}"))
        })?;
        self.limit(
            max_cycles,
            |it| it.cycles,
            |most, nearest| {
                let within =
                    max_bytes.map(|most| format!(" within {most} bytes")).unwrap_or_default();
                let refusal = format!("no look-up{within} is as quick as {most} cycles on {on}");
                (
                    ErrorKind::MaxCycles { nearest },
                    format!("{refusal}; the quickest takes {nearest}"),
                )
            },
        )
    }

    /// Keeps those whose `measure` is at most `most`. If there are none, `refusal` gets that limit and
    /// the nearest that can be met.
    fn limit(
        &mut self,
        most: Option<usize>,
        measure: impl Fn(&Estimate) -> usize,
        refusal: impl Fn(usize, usize) -> (ErrorKind, String),
    ) -> Result<(), Error> {
        let Some(most) = most else { return Ok(()) };
        let nearest = self.all.iter().map(|it| measure(&it.estimate())).min().unwrap_or(0);
        if nearest > most {
            let (kind, message) = refusal(most, nearest);
            return Err(Error::new(kind, message));
        }
        self.all.retain(|it| measure(&it.estimate()) <= most);
        Ok(())
    }
}

/// Every one within the limits, checked, and not only those worth listing. The smallest is first.
pub fn all_candidates(mut candidates: Candidates) -> Result<Vec<Packed>, Error> {
    candidates.apply_the_limits()?;
    candidates.checked()
}

/// The same candidates, to be held against another `table`. So a test can see the check refuse them.
pub fn mismatched<'a>(candidates: Candidates, table: &'a Table) -> Candidates<'a> {
    let Candidates { options, plain, all, .. } = candidates;
    Candidates { table: Cow::Borrowed(table), options, plain, all }
}

/// Whether every limit but that on bytes allows it.
fn allows(Options { max_loads, max_cycles, target, .. }: Options, candidate: &Candidate) -> bool {
    let Estimate { loads, cycles, data_bytes, .. } = candidate.estimate();
    loads <= max_loads
        && max_cycles.is_none_or(|most| cycles <= most)
        && data_bytes <= target.description().most_data
}

/// How much larger than its estimate a candidate may turn out. Its data is exact.
fn doubt(candidate: &Candidate) -> u64 {
    let Estimate { code_bytes, luts, .. } = candidate.estimate();
    (luts.unwrap_or(code_bytes) as u64 * ONE * DOUBT_PERCENT / 100).max(DOUBT_AT_LEAST * ONE)
}

impl fmt::Debug for Candidates<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Candidates").field("count", &self.all.len()).finish_non_exhaustive()
    }
}
