//! `--name`, `-o`, `--no-const` and the heading's command, which mean the same to `export` and `pack`.

use crate::args::{Args, Flag, Takes};
use crate::files::{self, Draft};
use crate::{console, error::Error, pack::Format, shell, sys};
use std::io::{self, IsTerminal, Write};
use std::{ffi::OsStr, fs::File, path::Path};

pub static OUTPUT: Flag = Flag {
    short: Some("-o"),
    ..Flag::with("--output", "FILE", Takes::File, "Write FILE, whole or not at all")
};

pub static NO_CONST: Flag =
    Flag::switch("--no-const", "Write Rust with no const fn, which builds with 1.45");

/// The format that is `named`, or else the one that the output's extension suggests.
pub fn format(args: &Args, named: Option<&str>) -> Option<Format> {
    match named {
        Some(name) => name.parse().ok(),
        None => Format::of_extension(extension(args)?),
    }
}

pub fn extension(args: &Args) -> Option<&str> {
    path(args, &OUTPUT)?.extension()?.to_str()
}

/// The look-up's name as the user chose it. Fails if the output's language does not allow that
/// name.
pub fn name(chosen: Option<&OsStr>, format: Format) -> Result<Option<String>, Error> {
    let Some(name) = chosen.map(OsStr::to_string_lossy) else { return Ok(None) };
    format.validate_name(&name)?;
    Ok(Some(name.into()))
}

pub fn warn_of_a_clash(name: &str, clash: Option<&str>) {
    if let Some(why) = clash {
        console::note(format_args!(
            "gridlut: warning: '{name}' will clash: {why}; try --name {name}_lut"
        ));
    }
}

/// Whether `path` is a regular file, and not a name for a descriptor such as `/dev/stdin`.
pub fn is_a_stored_file(path: &Path) -> bool {
    path.is_file() && files::replaceable(path).is_some()
}

/// The command as it was given, quoted for a shell, with only the flags that are among `flags`. An
/// absolute path is cut to the file's name, so that the line reveals nothing about the user's
/// machine.
pub fn command_line(args: &Args, flags: &[&Flag], has_a_file_operand: bool) -> String {
    let file_word = |word: &OsStr| {
        let path = Path::new(word);
        operand(path.file_name().filter(|_| path.has_root()).unwrap_or(word))
    };
    let mut words = vec!["gridlut".into(), args.command.to_owned()];
    for (name, value) in &args.items {
        let Some(name) = name else {
            words.push(if has_a_file_operand { file_word(value) } else { shell::word(value) });
            continue;
        };
        let Some(flag) = flags.iter().find(|flag| flag.name == *name) else { continue };
        let value = match flag.takes {
            Takes::Nothing => None,
            // A descriptor or a device is not a file that a later run could read or write again.
            Takes::File if value == "-" || files::replaceable(value.as_ref()).is_none() => continue,
            Takes::File => Some(file_word(value)),
            _ => Some(shell::word(value)),
        };
        words.push(flag.short.unwrap_or(flag.name).into());
        words.extend(value);
    }
    words.join(" ")
}

/// A file's `path` as a word for a shell, which no command takes for a flag.
pub fn operand(path: &OsStr) -> String {
    let is_like_a_flag = path.as_encoded_bytes().starts_with(b"-") && path != "-";
    format!("{}{}", if is_like_a_flag { "./" } else { "" }, shell::word(path))
}

/// The file that `flag` names. It is `None` for standard output.
pub fn path<'a>(args: &'a Args, flag: &Flag) -> Option<&'a Path> {
    args.value(flag).filter(|&path| path != "-").map(Path::new)
}

/// Writes text to the file that `-o` names, or else to standard output.
pub fn write(args: &Args, text: &str) -> Result<(), Error> {
    write_to(path(args, &OUTPUT), text.as_bytes(), false)
}

/// Writes bytes to the file that `-o` names, or else to standard output, unless that is a terminal.
pub fn write_binary(args: &Args, bytes: &[u8]) -> Result<(), Error> {
    write_to(path(args, &OUTPUT), bytes, true)
}

fn write_to(path: Option<&Path>, bytes: &[u8], is_binary: bool) -> Result<(), Error> {
    let spare = |is_terminal: bool| match is_terminal && is_binary {
        true => {
            Err(Error::Usage("a bare table is not for a terminal; use -o FILE, or a pipe".into()))
        }
        false => Ok(()),
    };
    let Some(path) = path else {
        return spare(io::stdout().is_terminal()).and_then(|()| console::print(bytes));
    };
    let cannot_write = Error::cannot("write", path);
    if let Some(file) = files::replaceable(path) {
        return Draft::new(&file, bytes).and_then(Draft::commit).map_err(cannot_write);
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
