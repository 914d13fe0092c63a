//! The system calls that the standard library lacks, each behind a safe function.
//!
//! A number or a layout that is declared by hand is right only where it has been checked, so the
//! program refuses to compile for any other Unix.

#[cfg(not(any(
    all(
        target_os = "linux",
        any(
            target_arch = "x86",
            target_arch = "arm",
            all(target_arch = "x86_64", target_pointer_width = "64"),
            all(target_arch = "aarch64", target_pointer_width = "64"),
            target_arch = "loongarch64",
            target_arch = "powerpc64",
            target_arch = "riscv64",
            target_arch = "s390x",
        ),
    ),
    target_os = "macos",
    all(target_os = "freebsd", target_pointer_width = "64"),
)))]
compile_error!("the gridlut command does not know this system's calls; the library needs none");

use crate::sys::Exit;
use std::ffi::{c_int, c_long};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::{io, process::ExitStatus, time::Duration};

pub type Pid = i32;

const IS_LINUX: bool = cfg!(target_os = "linux");

pub const SIGHUP: c_int = 1;
pub const SIGINT: c_int = 2;
pub const SIGQUIT: c_int = 3;
pub const SIGKILL: c_int = 9;
pub const SIGTERM: c_int = 15;
pub const SIGCHLD: c_int = if IS_LINUX { 17 } else { 20 };
pub const SIGCONT: c_int = if IS_LINUX { 18 } else { 19 };
pub const SIGSTOP: c_int = if IS_LINUX { 19 } else { 17 };
pub const SIGTSTP: c_int = if IS_LINUX { 20 } else { 18 };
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

    /// `struct timeval`. On 32-bit Linux, the plain symbol `wait4` keeps to 32-bit times.
    #[repr(C)]
    #[derive(Default)]
    struct Time {
        seconds: c_long,
        #[cfg(target_os = "macos")]
        microseconds: i32,
        #[cfg(not(target_os = "macos"))]
        microseconds: c_long,
    }

    /// `struct rusage`, with room to spare at the end.
    #[repr(C)]
    #[derive(Default)]
    pub struct Usage {
        times: [Time; 2],
        pub maxrss: c_long,
        rest: [c_long; 32],
    }

    /// `rlim_t`. On 32-bit glibc, the plain symbols keep to 32 bits.
    #[cfg(all(target_os = "linux", not(target_env = "musl")))]
    pub type Limit = std::ffi::c_ulong;
    #[cfg(not(all(target_os = "linux", not(target_env = "musl"))))]
    pub type Limit = u64;

    /// `struct rlimit`.
    #[repr(C)]
    #[derive(Default)]
    pub struct Limits {
        pub soft: Limit,
        pub hard: Limit,
    }

    unsafe extern "C" {
        pub safe fn getrlimit(resource: c_int, limits: &mut Limits) -> c_int;
        pub safe fn setrlimit(resource: c_int, limits: &Limits) -> c_int;
        pub fn poll(fds: *mut PollFd, count: Count, milliseconds: c_int) -> c_int;
        pub fn wait4(pid: i32, status: *mut c_int, options: c_int, usage: *mut Usage) -> i32;
        pub fn signal(number: c_int, handler: usize) -> usize;
        pub safe fn raise(number: c_int) -> c_int;
        pub safe fn kill(pid: i32, number: c_int) -> c_int;
        pub safe fn getpgrp() -> i32;
        #[cfg(target_os = "linux")]
        pub fn fcntl(fd: c_int, command: c_int, ...) -> c_int;
        #[cfg(target_os = "linux")]
        pub fn prctl(option: c_int, ...) -> c_int;
        #[cfg(target_os = "linux")]
        pub fn syscall(number: c_long, ...) -> c_long;
    }
}

/// Waits until a descriptor is readable or hung up, a signal comes, or the time is up.
pub fn poll<const N: usize>(
    wanted: [Option<BorrowedFd>; N],
    time: Duration,
) -> io::Result<[bool; N]> {
    const READABLE: i16 = 1;
    let mut fds = wanted.map(|fd| c::PollFd {
        fd: fd.map_or(-1, |fd| fd.as_raw_fd()),
        events: READABLE,
        revents: 0,
    });
    let milliseconds = c_int::try_from(time.as_micros().div_ceil(1000)).unwrap_or(c_int::MAX);
    // SAFETY: the pointer and the count describe `fds`.
    if unsafe { c::poll(fds.as_mut_ptr(), N as c::Count, milliseconds) } < 0 {
        unless_interrupted(io::Error::last_os_error())?;
    }
    const INVALID: i16 = 32; // what macOS says of a terminal
    Ok(fds.map(|fd| fd.revents & !INVALID != 0))
}

/// Collects a child that has ended, or one of the group `-pid`, waiting for that if `block`.
pub fn reap(pid: Pid, block: bool) -> io::Result<Option<Exit>> {
    let (mut status, mut usage) = (0, c::Usage::default());
    let unit: c_long = if cfg!(target_os = "macos") { 1 } else { 1024 };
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

/// Signals a process, or the group `-pid`. Says whether there was one to signal.
pub fn send(pid: Pid, signal: c_int) -> bool {
    c::kill(pid, signal) == 0
}

/// Gives the programs that start from now on a stack of `bytes` bytes, or the largest that is
/// allowed. Returns the size that was set, in KiB.
pub fn limit_the_stack(bytes: u32) -> Option<usize> {
    const RLIMIT_STACK: c_int = 3;
    let mut limits = c::Limits::default();
    let is_known = c::getrlimit(RLIMIT_STACK, &mut limits) == 0;
    limits.soft = limits.hard.min(c::Limit::from(bytes));
    (is_known && c::setrlimit(RLIMIT_STACK, &limits) == 0).then_some(limits.soft as usize / 1024)
}

pub fn own_group() -> Pid {
    c::getpgrp()
}

static CAUGHT: AtomicI32 = AtomicI32::new(0);
static IS_ASKED_TO_STOP: AtomicBool = AtomicBool::new(false);

/// Catches `signal`, so that from now on it is only noted, for [`caught`] or [`take_stop_request`].
/// A signal that is ignored stays so, as under `nohup` or in a script's background job.
pub fn catch(signal: c_int) {
    extern "C" fn note(signal: c_int) {
        match signal {
            SIGTSTP => IS_ASKED_TO_STOP.store(true, Ordering::Relaxed),
            _ => CAUGHT.store(signal, Ordering::Relaxed),
        }
    }
    // SAFETY: the handler only stores to atomics, which is allowed in a signal handler.
    unsafe {
        if c::signal(signal, SIG_IGN) != SIG_IGN {
            c::signal(signal, note as extern "C" fn(c_int) as usize);
        }
    }
}

pub fn caught() -> Option<c_int> {
    Some(CAUGHT.load(Ordering::Relaxed)).filter(|&signal| signal != 0)
}

pub fn take_stop_request() -> bool {
    IS_ASKED_TO_STOP.swap(false, Ordering::Relaxed)
}

pub fn restore_default(signal: c_int) {
    // SAFETY: the default action runs none of our code.
    unsafe { c::signal(signal, SIG_DFL) };
}

/// Ends or stops this process, as the signal would have.
pub fn submit_to(signal: c_int) {
    restore_default(signal);
    c::raise(signal);
}

/// Has the kernel kill a process group when this is dropped, or when we die in any way.
///
/// It is a pair of sockets, each set to signal the group when the other closes. Unlike a
/// parent-death signal, that reaches the solver behind a wrapper, and needs no `fork`.
pub struct Lifeline {
    #[cfg(target_os = "linux")]
    _ends: [std::os::unix::net::UnixStream; 2],
}

impl Lifeline {
    #[cfg(target_os = "linux")]
    pub fn tie(group: Pid) -> io::Result<Self> {
        const F_SETFL: c_int = 4;
        const F_SETOWN: c_int = 8;
        const F_SETSIG: c_int = 10;
        const O_ASYNC: c_int = 0o20_000;
        let ends: [_; 2] = std::os::unix::net::UnixStream::pair()?.into();
        for end in &ends {
            for (command, value) in [(F_SETOWN, -group), (F_SETSIG, SIGKILL), (F_SETFL, O_ASYNC)] {
                // SAFETY: these commands take one integer and touch no memory. They fail only if
                // the group has gone, and then there is nothing to kill.
                unsafe { c::fcntl(end.as_raw_fd(), command, value) };
            }
        }
        Ok(Self { _ends: ends })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn tie(_group: Pid) -> io::Result<Self> {
        Ok(Self {})
    }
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
