//! `--name` and `-o`, which mean the same to `export` and `pack`.

use crate::args::{Args, Flag, Takes};
use crate::pack::emit::{self, Language};
use crate::{console, error::Error, files, sys, text};
use std::io::{self, IsTerminal, Write};
use std::{ffi::OsStr, fs::File, path::Path};

pub static OUTPUT: Flag = Flag {
    short: Some("-o"),
    ..Flag::with("--output", "FILE", Takes::File, "Replace FILE, whole or not at all")
};

/// The name that the user chose, if the language allows it.
pub fn name(chosen: Option<&OsStr>, language: &Language) -> Result<Option<String>, Error> {
    let Some(name) = chosen.map(OsStr::to_string_lossy) else { return Ok(None) };
    let Some(why) = language.objection(&name) else { return Ok(Some(name.into())) };
    let (name, format) = (text::quote(&name), language.name);
    Err(Error::Usage(format!("{name} is not a valid name in {format}: {why}")))
}

pub fn warn_of_a_clash(language: &Language, file: &emit::File) {
    if let Some(why) = (language.clash)(file) {
        let name = file.name;
        console::note(format_args!(
            "gridlut: warning: '{name}' will clash: {why}; try --name {name}_lut"
        ));
    }
}

pub fn write(args: &Args, bytes: &[u8], is_binary: bool) -> Result<(), Error> {
    let spare = |is_terminal: bool| match is_terminal && is_binary {
        true => {
            Err(Error::Usage("a bare table is not for a terminal; use -o FILE, or a pipe".into()))
        }
        false => Ok(()),
    };
    let Some(path) = args.value(&OUTPUT).filter(|&path| path != "-").map(Path::new) else {
        return spare(io::stdout().is_terminal()).and_then(|()| console::print(bytes));
    };
    let cannot_write = Error::cannot("write", path);
    if let Some(file) = files::replaceable(path) {
        return files::replace(&file, bytes).map_err(cannot_write);
    }
    // Opening our own standard output again would give it a second position to write at.
    if sys::is_stdout(path) {
        return spare(io::stdout().is_terminal()).and_then(|()| console::print(bytes));
    }
    let mut file = File::options().append(true).open(path).map_err(&cannot_write)?;
    spare(file.is_terminal())?;
    file.write_all(bytes).map_err(cannot_write)
}
