//! Says, in the user's terms, why a command does not start.

use super::{Line, extensions, is_source, target::is_bare};
use crate::{error::Error, shell, sys, text};
use std::{fs::File, io, io::Read, path::Path};

pub fn cannot_run(line: &Line, cause: io::Error) -> Error {
    let path = Path::new(&line[0]);
    let help = remedy(path).map_or(String::new(), |remedy| format!("\n  help: {remedy}"));
    Error::Other(format!("{}{help}", Error::cannot("run", path)(cause)))
}

fn remedy(path: &Path) -> Option<String> {
    let word = shell::word(path.as_os_str());
    if path.is_dir() {
        return Some(format!(
            "to verify each source in it, leave out --: gridlut verify PUZZLE {word}"
        ));
    } else if !path.exists() {
        let typed = path.to_str().filter(|typed| typed.trim().contains(' '))?;
        let typed = text::escape(typed);
        return Some(match typed.contains(['|', '<', '>', ';', '&', '$']) {
            true => format!("no shell reads the command, so name one: -- sh -c {word}"),
            false => format!("no shell splits the command, so leave out the quotes: -- {typed}"),
        });
    }

    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).ok()?;
    let first_line = start.split(|&byte| byte == b'\n').next()?;
    Some(if is_source(path) {
        format!("it is a source file, so name it alone, without --: gridlut verify PUZZLE {word}")
    } else if !sys::is_executable(path) {
        let known = extensions();
        format!("a source must end in {known}; if this is a program, run: chmod +x {word}")
    } else if is_bare(path) {
        format!("it is in this folder, not on PATH, so write: -- ./{word}")
    } else if first_line.starts_with(b"#!") && first_line.ends_with(b"\r") {
        "its #! line ends in a carriage return; save it with Unix line ends".into()
    } else if first_line.starts_with(b"#!") {
        "check the interpreter that its #! line names".into()
    } else {
        "if it is a script, start it with a #! line, or name its interpreter before it".into()
    })
}
