//! The system calls that the standard library lacks, each behind a safe function.
//!
//! Every constant here has the same value on Linux, macOS and the BSDs, unless it is marked.

use crate::sys::Exit;
use std::ffi::{c_int, c_long, c_short};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::sync::atomic::{AtomicI32, Ordering};
use std::{io, process::ExitStatus, time::Duration};

pub type Pid = i32;

pub const READABLE: c_short = 1;
pub const WRITABLE: c_short = 4;

pub const SIGHUP: c_int = 1;
pub const SIGINT: c_int = 2;
pub const SIGQUIT: c_int = 3;
pub const SIGTERM: c_int = 15;
const SIGKILL: c_int = 9;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const WNOHANG: c_int = 1;

mod c {
    use std::ffi::{c_int, c_long, c_short};

    #[cfg(target_os = "linux")]
    pub type Count = std::ffi::c_ulong;
    #[cfg(not(target_os = "linux"))]
    pub type Count = std::ffi::c_uint;

    #[repr(C)]
    pub struct PollFd {
        pub fd: c_int,
        pub events: c_short,
        pub revents: c_short,
    }

    /// `struct rusage`, with room to spare at the end.
    #[repr(C)]
    #[derive(Default)]
    pub struct Usage {
        times: [c_long; 4],
        pub maxrss: c_long,
        rest: [c_long; 32],
    }

    unsafe extern "C" {
        pub fn poll(fds: *mut PollFd, count: Count, milliseconds: c_int) -> c_int;
        pub fn wait4(pid: i32, status: *mut c_int, options: c_int, usage: *mut Usage) -> i32;
        pub fn signal(number: c_int, handler: usize) -> usize;
        pub safe fn raise(number: c_int) -> c_int;
        pub safe fn kill(pid: i32, number: c_int) -> c_int;
        pub safe fn getpgrp() -> i32;
        pub safe fn getpagesize() -> c_int;
        #[cfg(target_os = "linux")]
        pub fn prctl(option: c_int, ...) -> c_int;
        #[cfg(target_os = "linux")]
        pub fn syscall(number: c_long, ...) -> c_long;
    }
}

/// Waits until a descriptor is ready or hung up, a signal comes, or the time is up.
pub fn poll<const N: usize>(
    wanted: [(Option<BorrowedFd>, c_short); N],
    time: Duration,
) -> io::Result<[bool; N]> {
    let mut fds = wanted.map(|(fd, events)| c::PollFd {
        fd: fd.map_or(-1, |fd| fd.as_raw_fd()),
        events,
        revents: 0,
    });
    let milliseconds = c_int::try_from(time.as_micros().div_ceil(1000)).unwrap_or(c_int::MAX);
    // SAFETY: the pointer and the count describe `fds`.
    if unsafe { c::poll(fds.as_mut_ptr(), N as c::Count, milliseconds) } < 0 {
        unless_interrupted(io::Error::last_os_error())?;
    }
    const INVALID: c_short = 32; // what macOS says of a terminal
    Ok(fds.map(|fd| fd.revents & !INVALID != 0))
}

/// Collects a child that has ended, waiting for that if `block`.
pub fn reap(pid: Pid, block: bool) -> io::Result<Option<Exit>> {
    let (mut status, mut usage) = (0, c::Usage::default());
    let unit: c_long = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    loop {
        // SAFETY: both pointers are to locals at least as large as what the call writes.
        match unsafe { c::wait4(pid, &mut status, if block { 0 } else { WNOHANG }, &mut usage) } {
            0 => return Ok(None),
            -1 => unless_interrupted(io::Error::last_os_error())?,
            _ => {
                let peak_memory = usage.maxrss as u64 * unit as u64;
                return Ok(Some(Exit { status: ExitStatus::from_raw(status), peak_memory }));
            }
        }
    }
}

fn unless_interrupted(error: io::Error) -> io::Result<()> {
    if error.kind() == io::ErrorKind::Interrupted { Ok(()) } else { Err(error) }
}

/// Kills a process, or the group `-pid`. Says whether there was one that could be killed.
pub fn kill(pid: Pid) -> bool {
    c::kill(pid, SIGKILL) == 0
}

pub fn own_group() -> Pid {
    c::getpgrp()
}

pub fn page_size() -> u64 {
    c::getpagesize() as u64
}

static CAUGHT: AtomicI32 = AtomicI32::new(0);

/// From now on the signal is only noted, for [`caught`]. Under `nohup`, a hang-up stays ignored.
pub fn catch(signal: c_int) {
    extern "C" fn note(signal: c_int) {
        CAUGHT.store(signal, Ordering::Relaxed);
    }
    // SAFETY: the handler only stores to an atomic, which is allowed in a signal handler.
    unsafe {
        if c::signal(signal, note as extern "C" fn(c_int) as usize) == SIG_IGN && signal == SIGHUP {
            c::signal(signal, SIG_IGN);
        }
    }
}

pub fn caught() -> Option<c_int> {
    Some(CAUGHT.load(Ordering::Relaxed)).filter(|&signal| signal != 0)
}

/// Ends this process as the signal would have.
pub fn die_of(signal: c_int) {
    // SAFETY: the default action runs none of our code.
    unsafe { c::signal(signal, SIG_DFL) };
    c::raise(signal);
}

/// On Linux, makes our orphaned descendants our children, where we can find them.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    {
        const PR_SET_CHILD_SUBREAPER: c_int = 36;
        // SAFETY: this option takes one integer and touches no memory.
        unsafe { c::prctl(PR_SET_CHILD_SUBREAPER, 1 as c_long) };
    }
}

/// On Linux 5.3 and later, a descriptor that becomes readable when the process ends.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::FromRawFd;
        const PIDFD_OPEN: c_long = 434;
        // SAFETY: this call takes two integers and touches no memory.
        let fd = unsafe { c::syscall(PIDFD_OPEN, c_long::from(pid), 0 as c_long) };
        // SAFETY: a result that is no error is a new descriptor, which nothing else owns.
        (fd >= 0).then(|| unsafe { OwnedFd::from_raw_fd(fd as c_int) })
    }
    #[cfg(not(target_os = "linux"))]
    None
}
