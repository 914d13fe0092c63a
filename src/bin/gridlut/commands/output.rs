//! `--name` and `-o`, which mean the same to `export` and `pack`.

use crate::args::{Args, Flag, Takes};
use crate::pack::emit::{self, Language};
use crate::{console, error::Error, files, sys, text};
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::{ffi::OsStr, path::Path};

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

/// `None` for standard output.
fn path(args: &Args) -> Option<&Path> {
    args.value(&OUTPUT).filter(|&path| path != "-").map(Path::new)
}

/// Fails if the output would go over `input`, from which `bytes` were read.
pub fn spare_the_input(args: &Args, input: &File, bytes: &[u8]) -> Result<(), Error> {
    let (path, input) = (path(args), input.metadata());
    let output = path.map_or_else(sys::stdout_metadata, fs::metadata);
    // A pipe does not say which file fed it, so that is told by its contents.
    let is_piped = !input.as_ref().is_ok_and(Metadata::is_file);
    let is_as_long = output.as_ref().is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64);
    let has_the_bytes = |path| !bytes.is_empty() && fs::read(path).is_ok_and(|old| old == bytes);
    if files::would_overwrite(&output, &input)
        || (is_piped && is_as_long && path.is_some_and(has_the_bytes))
    {
        return Err(Error::overwriting(&path.map_or("standard output".into(), text::path)));
    }
    Ok(())
}

pub fn write(args: &Args, bytes: &[u8], is_binary: bool) -> Result<(), Error> {
    let spare = |is_terminal: bool| match is_terminal && is_binary {
        true => {
            Err(Error::Usage("a bare table is not for a terminal; use -o FILE, or a pipe".into()))
        }
        false => Ok(()),
    };
    let Some(path) = path(args) else {
        return spare(io::stdout().is_terminal()).and_then(|()| console::print(bytes));
    };
    let cannot_write = Error::cannot("write", path);
    if let Some(file) = files::replaceable(path) {
        return files::replace(&file, bytes).map_err(cannot_write);
    }
    // Opening our own standard output again would give it a second position to write at.
    let both = sys::stdout_metadata().and_then(|stdout| Ok((stdout, path.metadata()?)));
    if both.is_ok_and(|(stdout, named)| sys::is_same_file(&stdout, &named)) {
        return spare(io::stdout().is_terminal()).and_then(|()| console::print(bytes));
    }
    let mut file = File::options().append(true).open(path).map_err(&cannot_write)?;
    spare(file.is_terminal())?;
    file.write_all(bytes).map_err(cannot_write)
}
