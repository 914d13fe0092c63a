//! Knows every live child, and sees that no descendant outlives us, whatever ends the run.

use super::calls::{self, Pid, SIGCHLD, SIGCONT, SIGKILL, SIGSTOP, SIGTSTP};
use super::processes;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

pub struct Supervisor {
    /// Children that a shell left us, such as the `tee` in `> >(tee log)`. They are not ours to kill.
    inherited: Vec<Pid>,
    /// The children that have a [`Child`](super::Child) to look after them. Each leads a group.
    live: Mutex<Vec<Pid>>,
    /// A lock that is shared while a child is on its way into `live`.
    starting: RwLock<()>,
    /// A lock that is shared by the runs that are going on.
    running: RwLock<()>,
    /// A lock that is held on the way to `running`. Without it, a job that ends one run and starts
    /// the next takes `running` again before a waiting sweep has woken, and the sweep's job
    /// starves.
    turnstile: Mutex<()>,
}

impl Supervisor {
    pub fn start() -> Self {
        use calls::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP].into_iter().for_each(calls::catch);
        // Where this signal is ignored, the system throws away each child's exit status.
        calls::restore_default(SIGCHLD);
        calls::adopt_orphans();
        let children = processes::children(processes::own_pid());
        let inherited = children.iter().map(|child| child.pid).collect();
        let (live, starting, running, turnstile) = Default::default();
        Self { inherited, live, starting, running, turnstile }
    }

    pub fn is_interrupted(&self) -> bool {
        calls::caught().is_some()
    }

    /// If a signal came, dies of it now, so that the shell sees why.
    pub fn pass_on_interrupt(&self) {
        if let Some(signal) = calls::caught() {
            calls::submit_to(signal);
        }
    }

    /// A guard to hold during a run. A process that has left its group may still be at work for
    /// that run, so it is not swept away meanwhile.
    pub fn turn(&self) -> impl Sized {
        let _queued = self.turnstile.lock();
        self.running.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Kills the descendants that belong to no live child, and gives the peak memory of the largest.
    /// Call it without a [`Supervisor::turn`].
    pub fn sweep(&self) -> u64 {
        if self.strays().is_empty() {
            return 0;
        }
        let _queued = self.turnstile.lock();
        let _idle = self.running.write().unwrap_or_else(PoisonError::into_inner);
        let mut peak_memory = 0;
        // The children of each killed process become ours, so go on until none is left.
        loop {
            let killed = self.strays().into_iter().filter(|&pid| calls::send(pid, SIGKILL));
            let exits = killed.filter_map(|pid| calls::reap(pid, true).ok().flatten());
            match exits.map(|exit| exit.peak_memory).max() {
                Some(peak) => peak_memory = peak.max(peak_memory),
                None => return peak_memory,
            }
        }
    }

    fn strays(&self) -> Vec<Pid> {
        let _settled = self.starting.write().unwrap_or_else(PoisonError::into_inner);
        let (live, our_group) = (self.live(), calls::own_group());
        let is_spared = |pid| live.contains(&pid) || self.inherited.contains(&pid);
        let mut children = processes::children(processes::own_pid());
        children.retain(|child| child.group != our_group && !is_spared(child.pid));
        children.iter().map(|child| child.pid).collect()
    }

    /// Starts a child in a process group of its own. Call [`Supervisor::forget`] when it has gone.
    pub(super) fn spawn(&self, mut command: Command) -> io::Result<process::Child> {
        let _starting = self.starting.read().unwrap_or_else(PoisonError::into_inner);
        let child = command.process_group(0).spawn()?;
        self.live().push(child.id() as Pid);
        Ok(child)
    }

    pub(super) fn forget(&self, pid: Pid) {
        self.live().retain(|&live| live != pid);
    }

    /// After Ctrl-Z, which the terminal sends to our group alone, stops the children and then us.
    pub(super) fn stop_if_asked(&self) {
        if !calls::take_stop_request() {
            return;
        }
        let _settled = self.starting.write().unwrap_or_else(PoisonError::into_inner);
        let mut groups = self.live().clone();
        groups.extend(processes::family(&groups).iter().map(|member| member.group));
        groups.retain(|&group| group != calls::own_group());
        let tell_all = |signal| groups.iter().for_each(|&group| _ = calls::send(-group, signal));
        tell_all(SIGSTOP);
        calls::submit_to(SIGTSTP);
        calls::catch(SIGTSTP);
        tell_all(SIGCONT);
    }

    fn live(&self) -> MutexGuard<'_, Vec<Pid>> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
