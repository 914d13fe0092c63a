//! The environment in which a source is built and run.
//!
//! It has only what a toolchain needs to find its own parts. Any other variable could change a verdict,
//! as `PYTHONUNBUFFERED` does for a solver that never flushes, or be printed into a report.

use std::path::{self, Path, PathBuf};
use std::{env, ffi::OsString, process::Command};

const KEPT: [&str; 7] = [
    "PATH HOME LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH DYLD_LIBRARY_PATH",
    "SystemRoot SystemDrive windir ComSpec PATHEXT USERPROFILE APPDATA LOCALAPPDATA",
    "ProgramData ProgramFiles ProgramFiles(x86) INCLUDE LIB",
    "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH COMPILER_PATH GCC_EXEC_PREFIX",
    "SDKROOT DEVELOPER_DIR CONDA_BUILD_SYSROOT JAVA_HOME PYTHONHOME",
    "RUSTUP_HOME RUSTUP_TOOLCHAIN CARGO_HOME",
    "PYENV_ROOT PYENV_VERSION ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR",
];

/// The names of the variables that are passed on, among those that are set.
pub fn kept() -> impl Iterator<Item = &'static str> {
    KEPT.iter().flat_map(|names| names.split(' ')).filter(|name| env::var_os(name).is_some())
}

/// Has `command` run in `folder`, which also takes the temporary files that a killed program leaves.
pub fn isolate(command: &mut Command, folder: &Path, locale: Option<&str>) {
    command.current_dir(folder).env_clear();
    command.envs(kept().filter_map(|name| Some((name, env::var_os(name)?))));
    command.envs(absolute_path().map(|folders| ("PATH", folders)));
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
    command.envs(locale.map(|locale| ("LC_ALL", locale)));
}

/// `PATH` with each entry taken from the user's folder, so that a compiler finds its linker as it would there.
fn absolute_path() -> Option<OsString> {
    let folders = env::var_os("PATH")?;
    let absolute = |folder: PathBuf| match folder.is_absolute() {
        true => Some(folder),
        false => path::absolute(Path::new(".").join(folder)).ok(),
    };
    env::join_paths(env::split_paths(&folders).filter_map(absolute)).ok()
}
