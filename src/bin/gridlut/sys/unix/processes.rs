//! What Linux's `/proc` says of processes. Elsewhere it says nothing.

use super::calls::Pid;
use std::{fs, path::Path, time::Duration};

/// The unit of processor time in `/proc`, whatever the kernel's own clock.
const JIFFY: Duration = Duration::from_millis(10);

pub struct Process {
    pub pid: Pid,
    pub parent: Pid,
    pub group: Pid,
    /// The process's own processor time, with the time of the children that it has collected.
    pub cpu: Duration,
}

impl Process {
    pub fn read(pid: Pid) -> Option<Self> {
        let fields = stat(&format!("/proc/{pid}"))?;
        let jiffies = fields.get(11..15)?.iter().filter_map(|field| field.parse::<u32>().ok());
        let (parent, group) = (fields[1].parse().ok()?, fields[2].parse().ok()?);
        Some(Self { pid, parent, group, cpu: jiffies.map(|count| JIFFY * count).sum() })
    }

    /// Whether one of the process's threads is on a processor, or waiting for one.
    pub fn is_runnable(&self) -> bool {
        threads(self.pid).filter_map(|thread| stat(&thread)).any(|fields| fields[0] == "R")
    }

    pub fn peak_memory(&self) -> u64 {
        peak_memory_of(self.pid)
    }
}

pub fn own_pid() -> Pid {
    std::process::id() as Pid
}

pub fn children(parent: Pid) -> Vec<Process> {
    // Not every kernel keeps lists of children. Looking at all processes is far slower.
    let pids: Vec<Pid> = if Path::new("/proc/thread-self/children").exists() {
        let lists: String = threads(parent).map(|path| read(&format!("{path}/children"))).collect();
        lists.split_whitespace().filter_map(|pid| pid.parse().ok()).collect()
    } else {
        numbered("/proc").collect()
    };
    pids.into_iter().filter_map(Process::read).filter(|child| child.parent == parent).collect()
}

/// Our children in any of `groups`, adopted ones too, and all their descendants.
pub fn family(groups: &[Pid]) -> Vec<Process> {
    let mut family = children(own_pid());
    family.retain(|child| groups.contains(&child.group) || groups.contains(&child.pid));
    let mut next = 0;
    while let Some(member) = family.get(next) {
        family.extend(children(member.pid));
        next += 1;
    }
    family
}

/// Our own largest resident size in bytes, or 0.
///
/// A child shares our memory until it starts its program, and Linux counts that towards its
/// peak. So a child's peak that is no higher than this says nothing of the child.
pub fn own_peak_memory() -> u64 {
    peak_memory_of(own_pid())
}

fn peak_memory_of(pid: Pid) -> u64 {
    let status = read(&format!("/proc/{pid}/status"));
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kib = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<u64>().ok());
    kib.unwrap_or(0) * 1024
}

/// The fields of a `stat` file that follow the process's name, which is in brackets and may hold
/// anything.
fn stat(folder: &str) -> Option<Vec<String>> {
    let stat = read(&format!("{folder}/stat"));
    Some(stat.rsplit_once(") ")?.1.split(' ').map(String::from).collect())
}

fn threads(pid: Pid) -> impl Iterator<Item = String> {
    numbered(&format!("/proc/{pid}/task")).map(move |thread| format!("/proc/{pid}/task/{thread}"))
}

fn numbered(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

/// The text of a file in `/proc`, which is empty if the process has gone. A process's name need not
/// be UTF-8.
fn read(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
