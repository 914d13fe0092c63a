//! Sees that no descendant outlives us, whatever ends the run.

use super::calls::{self, Pid, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use super::processes;

pub struct Supervisor {
    /// Children that a shell left us, such as the `tee` in `> >(tee log)`. They are not ours to kill.
    inherited: Vec<Pid>,
}

impl Supervisor {
    pub fn start() -> Self {
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            calls::catch(signal);
        }
        calls::adopt_orphans();
        Self { inherited: children() }
    }

    pub fn is_interrupted(&self) -> bool {
        calls::caught().is_some()
    }

    /// Kills the descendants that left their solver's group. Call it only while no solver runs.
    pub fn sweep(&self) {
        // The children of each one killed become ours, so go on until none is left.
        loop {
            let mut strays = children();
            strays.retain(|pid| !self.inherited.contains(pid) && calls::kill(*pid));
            if strays.into_iter().filter(|&pid| calls::reap(pid, true).is_ok()).count() == 0 {
                return;
            }
        }
    }

    /// If a signal came, dies of it now, so that the shell sees why.
    pub fn pass_on_interrupt(&self) {
        if let Some(signal) = calls::caught() {
            calls::die_of(signal);
        }
    }
}

/// Our children outside our own process group, where every solver starts.
fn children() -> Vec<Pid> {
    let (us, our_group) = (std::process::id() as Pid, calls::own_group());
    processes::all().filter(|p| p.parent == us && p.group != our_group).map(|p| p.pid).collect()
}
