//! The system calls that `std` lacks, each behind a safe function.

use std::ffi::c_void;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fs::File, io, process, ptr, thread, time::Duration};

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> RawHandle;
    fn SetInformationJobObject(job: RawHandle, class: u32, it: *const JobLimits, len: u32) -> i32;
    fn QueryInformationJobObject(
        job: RawHandle,
        class: u32,
        it: *mut Members,
        len: u32,
        written: *mut u32,
    ) -> i32;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
    fn TerminateJobObject(job: RawHandle, code: u32) -> i32;
    fn OpenProcess(access: u32, is_inherited: i32, id: u32) -> RawHandle;
    fn K32GetProcessMemoryInfo(process: RawHandle, it: *mut MemoryCounters, len: u32) -> i32;
    fn WaitForSingleObject(object: RawHandle, milliseconds: u32) -> u32;
    fn PeekNamedPipe(
        pipe: RawHandle,
        to: *mut u8,
        len: u32,
        read: *mut u32,
        all: *mut u32,
        left: *mut u32,
    ) -> i32;
    fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, is_added: i32) -> i32;
    fn GetConsoleMode(console: RawHandle, mode: *mut u32) -> i32;
    fn SetConsoleMode(console: RawHandle, mode: u32) -> i32;
    safe fn SetErrorMode(mode: u32) -> u32;
}

#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`.
#[derive(Default)]
#[repr(C)]
struct JobLimits {
    times: [i64; 2],
    flags: u32,
    working_set: [usize; 2],
    processes: u32,
    affinity: usize,
    classes: [u32; 2],
    io_counters: [u64; 6],
    memory: [usize; 4],
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`. Any processes beyond these go unmeasured, and are still killed.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

/// `PROCESS_MEMORY_COUNTERS`.
#[derive(Default)]
#[repr(C)]
struct MemoryCounters {
    len: u32,
    page_faults: u32,
    peak_working_set: usize,
    others: [usize; 7],
}

fn succeeded(result: i32) -> io::Result<()> {
    if result != 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// A job object: a process and all its descendants. They die when it is closed, even if we are killed.
pub struct Job(OwnedHandle);

impl Job {
    pub fn new() -> io::Result<Self> {
        const EXTENDED_LIMITS: u32 = 9;
        const KILL_ON_JOB_CLOSE: u32 = 0x2000;
        // SAFETY: both arguments may be null.
        let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        succeeded((!handle.is_null()).into())?;
        // SAFETY: the handle is open, and nothing else owns it.
        let job = Self(unsafe { OwnedHandle::from_raw_handle(handle) });
        let limits = JobLimits { flags: KILL_ON_JOB_CLOSE, ..JobLimits::default() };
        let len = size_of_val(&limits) as u32;
        // SAFETY: the handle is open, and `limits` has the layout and the length of that class.
        succeeded(unsafe { SetInformationJobObject(handle, EXTENDED_LIMITS, &limits, len) })?;
        Ok(job)
    }

    /// Takes in a process that was created suspended, and so has no child yet, and lets it run.
    pub fn start(&self, process: &process::Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        succeeded(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle())
        })?;
        // SAFETY: the handle is open.
        let status = unsafe { NtResumeProcess(process.as_raw_handle()) };
        if status < 0 { Err(io::Error::other(format!("status {status:#x}"))) } else { Ok(()) }
    }

    /// The identifiers of the job's processes that are alive.
    pub fn members(&self) -> Vec<u32> {
        const PROCESS_IDS: u32 = 3;
        let mut members = Members { assigned: 0, listed: 0, ids: [0; 256] };
        let (job, len) = (self.0.as_raw_handle(), size_of_val(&members) as u32);
        // SAFETY: the handle is open, and `members` has the layout of that class, and `len` bytes.
        unsafe { QueryInformationJobObject(job, PROCESS_IDS, &mut members, len, ptr::null_mut()) };
        members.ids.iter().take(members.listed as usize).map(|&id| id as u32).collect()
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

/// A handle that can be measured and waited on, also after the process has ended.
pub fn open_process(id: u32) -> Option<OwnedHandle> {
    const SYNCHRONIZE_QUERY_AND_READ: u32 = 0x10_0000 | 0x400 | 0x10;
    // SAFETY: it takes no pointer.
    let handle = unsafe { OpenProcess(SYNCHRONIZE_QUERY_AND_READ, 0, id) };
    // SAFETY: unless it is null, the handle is open, and nothing else owns it.
    (!handle.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// The largest working set that the process has had, in bytes, or 0 if the system does not say.
pub fn peak_memory(process: &impl AsRawHandle) -> u64 {
    let len = size_of::<MemoryCounters>() as u32;
    let mut counters = MemoryCounters { len, ..MemoryCounters::default() };
    // SAFETY: the handle is open, and `counters` has `len` bytes.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, len) };
    counters.peak_working_set as u64
}

/// Returns when the process has ended, or after `time`.
pub fn wait(process: &impl AsRawHandle, time: Duration) {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), time.as_micros().div_ceil(1000) as u32) };
}

/// Whether `file` is a pipe that is open at its other end, and has nothing to read.
pub fn is_an_empty_pipe(file: &File) -> bool {
    let (mut waiting, none) = (0, ptr::null_mut());
    // SAFETY: the handle is open, `waiting` can be written, and the other pointers may be null.
    let peeked = unsafe {
        PeekNamedPipe(file.as_raw_handle(), ptr::null_mut(), 0, none, &mut waiting, none)
    };
    peeked != 0 && waiting == 0
}

/// Asks the console behind `output` to act on escapes, and says whether it will. A terminal that is no
/// console, such as that of MSYS2, always does.
pub fn enable_escapes(output: &impl AsRawHandle) -> bool {
    const PROCESSED_OUTPUT_AND_VIRTUAL_TERMINAL: u32 = 0x1 | 0x4;
    let (handle, mut mode) = (output.as_raw_handle(), 0);
    // SAFETY: the handle is open, and `mode` can be written.
    let is_a_console = unsafe { GetConsoleMode(handle, &mut mode) } != 0;
    if !is_a_console {
        return true;
    }
    // SAFETY: the handle is open.
    unsafe { SetConsoleMode(handle, mode | PROCESSED_OUTPUT_AND_VIRTUAL_TERMINAL) != 0 }
}

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C, Ctrl-Break and the closing of the console only set [`is_interrupted`].
pub fn catch_interrupts() {
    extern "system" fn note(event: u32) -> i32 {
        const CTRL_CLOSE_EVENT: u32 = 2;
        IS_INTERRUPTED.store(true, Relaxed);
        // When the console closes, or at a shutdown, the system ends the process as soon as this
        // handler returns, or after five seconds. The main thread needs that time to remove its
        // files.
        if event >= CTRL_CLOSE_EVENT {
            thread::sleep(Duration::MAX);
        }
        1
    }
    // SAFETY: the handler lives as long as the program, and may run on any thread.
    unsafe { SetConsoleCtrlHandler(note, 1) };
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Relaxed)
}

/// Turns off the system's error dialogs. Children inherit this, so one that crashes or lacks a DLL
/// ends at once, and waits for no click.
pub fn show_no_dialogs() {
    const FAIL_CRITICAL_ERRORS_AND_NO_FAULT_BOX: u32 = 0x1 | 0x2;
    SetErrorMode(FAIL_CRITICAL_ERRORS_AND_NO_FAULT_BOX);
}
