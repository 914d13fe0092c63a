//! What Linux's `/proc` says of processes. Elsewhere it says nothing.

use super::calls::{self, Pid};
use std::fs;

pub struct Process {
    pub pid: Pid,
    pub parent: Pid,
    pub group: Pid,
    /// Resident bytes.
    pub memory: u64,
}

pub fn all() -> impl Iterator<Item = Process> {
    fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| {
        let pid = entry.ok()?.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        // The fields that follow the name, which is in brackets and may hold anything.
        let stat = String::from_utf8_lossy(&stat);
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        Some(Process {
            pid,
            parent: fields.get(1)?.parse().ok()?,
            group: fields.get(2)?.parse().ok()?,
            memory: fields.get(21)?.parse::<u64>().ok()? * calls::page_size(),
        })
    })
}

/// Our own largest resident size in bytes, or 0.
///
/// A child shares our memory until it starts its program, and Linux counts that towards its
/// peak. So a child's peak that is no higher than this says nothing of the child.
pub fn own_peak_memory() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kib = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<u64>().ok());
    kib.unwrap_or(0) * 1024
}
