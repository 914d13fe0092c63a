//! How far a warm start may be believed.
//!
//! A warm run skips the start-up that a judge would count, and may find library code compiled
//! already. So it gets narrower limits, which a few cold runs of the same inputs calibrate.

use super::runner::Limits;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How many times slower the same work may be after a cold start.
const SLOWDOWN: u32 = 2;
/// The number of warm runs that may be wasted before their share of all runs is looked at.
const FORGIVEN: usize = 8;

pub struct Warmth(Mutex<State>);

#[derive(Default)]
struct State {
    is_on: bool,
    /// The number of warm runs that passed.
    passes: usize,
    /// The number of warm passes that stand with no cold run behind them.
    accepted: usize,
    wasted: usize,
    /// The time of the quickest cold run, once there has been one.
    startup: Option<Duration>,
    /// The most memory that a cold run has needed beyond what a warm run did.
    extra_memory: u64,
}

impl Warmth {
    pub fn new(is_on: bool) -> Self {
        Self(Mutex::new(State { is_on, ..State::default() }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The limits within which a warm run shows that a cold one keeps `limits`, if there are any.
    pub fn narrow(&self, limits: Limits) -> Option<Limits> {
        let state = self.state();
        let time = limits.time.saturating_sub(state.startup.unwrap_or_default()) / SLOWDOWN;
        let memory = limits.memory.map(|limit| limit.saturating_sub(state.extra_memory));
        (state.is_on && !time.is_zero()).then_some(Limits { time, memory, ..limits })
    }

    /// Counts a warm pass, and says whether to compare it with a cold run. That is due at the 1st,
    /// 4th, 16th pass and so on.
    pub fn is_audit_due(&self) -> bool {
        let mut state = self.state();
        state.passes += 1;
        state.startup.is_none() || state.passes == 4_usize.pow(state.passes.ilog(4))
    }

    pub fn audited(&self, cold: Duration, extra_memory: u64) {
        let mut state = self.state();
        state.startup = Some(state.startup.map_or(cold, |startup| startup.min(cold)));
        state.extra_memory = state.extra_memory.max(extra_memory);
    }

    /// Lets a warm pass stand, and gives the longest that it might have taken cold.
    pub fn accept(&self, elapsed: Duration) -> Duration {
        let mut state = self.state();
        state.accepted += 1;
        elapsed * SLOWDOWN + state.startup.unwrap_or_default()
    }

    /// Counts a warm run that overran its limits for nothing, and says whether that is common.
    pub fn wasted_too_many(&self) -> bool {
        let mut state = self.state();
        state.wasted += 1;
        state.wasted > FORGIVEN && 4 * state.wasted > state.passes
    }

    /// Turns warm starts off, and says whether they were on until now.
    pub fn turn_off(&self) -> bool {
        std::mem::take(&mut self.state().is_on)
    }

    /// Forgets the warm passes so far, for a search that begins anew.
    pub fn disown_passes(&self) {
        self.state().accepted = 0;
    }

    pub fn has_accepted(&self) -> bool {
        self.state().accepted > 0
    }
}
