//! Where `pack` writes: never over a file of the user's own, and with a header, both files or neither.

use super::super::output::{self, OUTPUT};
use super::super::{SUCCESS, WRONG};
use super::flags::{CHECK, HEADER};
use super::summary;
use crate::{args::Args, console, error::Error, files, sys, text};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

pub struct Destination<'a> {
    args: &'a Args,
    header: Option<Header<'a>>,
}

struct Header<'a> {
    /// The output's path, as the user gave it.
    path: &'a Path,
    /// The file that `path` leads to, after any symbolic links.
    file: PathBuf,
    /// The path by which the C file includes the header.
    included_as: String,
}

impl<'a> Destination<'a> {
    /// The destination that the flags name. Fails if a header has no file of its own, or if there
    /// is no file for `--check`.
    pub fn of(args: &'a Args) -> Result<Self, Error> {
        if args.has(&CHECK) && output::path(args, &OUTPUT).and_then(files::replaceable).is_none() {
            return Err(Error::Usage(
                "--check needs a file to compare with; name it with -o".into(),
            ));
        }
        Ok(Self { args, header: args.has(&HEADER).then(|| Header::of(args)).transpose()? })
    }

    pub fn included_header(&self) -> Option<&str> {
        self.header.as_ref().map(|header| &*header.included_as)
    }

    /// Fails if an output would overwrite `input`.
    pub fn spare_the_input(&self, input: &File) -> Result<(), Error> {
        let header = self.header.as_ref().map(|header| Some(header.path));
        for path in [output::path(self.args, &OUTPUT)].into_iter().chain(header) {
            let metadata = path.map_or_else(sys::stdout_metadata, fs::metadata);
            if files::would_overwrite(&metadata, &input.metadata()) {
                return Err(Error::overwriting(&path.map_or("standard output".into(), text::path)));
            }
        }
        Ok(())
    }

    /// Fails if an output would replace a file that gridlut did not write.
    pub fn spare_the_users_files(&self) -> Result<(), Error> {
        let paths = [&OUTPUT, &HEADER].into_iter().filter_map(|flag| output::path(self.args, flag));
        for path in paths.filter(|path| output::is_a_stored_file(path) && !self.args.has(&CHECK)) {
            if !is_empty_or_generated(path).map_err(Error::cannot("read", path))? {
                return Err(Error::Other(format!(
                    "gridlut did not generate {}, so nothing was written\n  \
                     help: to replace that file, remove it first",
                    text::path(path)
                )));
            }
        }
        Ok(())
    }

    /// Writes `code`, and also `declaration` if there is a header, and returns the exit code. With
    /// `--check` it only compares them with the files.
    pub fn deliver(&self, code: &str, declaration: &str) -> Result<u8, Error> {
        if !self.args.has(&CHECK) {
            return self.write(code, declaration).map(|()| SUCCESS);
        }
        let mut exit_code = SUCCESS;
        for (flag, expected) in [(&OUTPUT, code), (&HEADER, declaration)] {
            let Some(path) = output::path(self.args, flag) else { continue };
            if let Some(fault) = staleness(path, expected).map_err(Error::cannot("read", path))? {
                console::note(format_args!("gridlut: {} {fault}", text::path(path)));
                exit_code = WRONG;
            }
        }
        if exit_code == WRONG {
            console::note(
                "  help: run the command without --check, and with this version of gridlut",
            );
        }
        Ok(exit_code)
    }

    fn write(&self, code: &str, declaration: &str) -> Result<(), Error> {
        // The files are checked again here, since a user may have saved one during a long search.
        self.spare_the_users_files()?;
        let write_the_code = || output::write(self.args, code);
        match &self.header {
            Some(Header { path, file, .. }) => {
                files::replace_and(file, declaration.as_bytes(), write_the_code)
                    .map_err(Error::cannot("write", path))?
            }
            None => write_the_code(),
        }
    }
}

/// How the file at `path` differs from `expected`, if it does. CRLF line ends, which a checkout may
/// have given it, are no difference.
fn staleness(path: &Path, expected: &str) -> io::Result<Option<&'static str>> {
    if !path.try_exists()? {
        return Ok(Some("is missing"));
    }
    let is_fresh = String::from_utf8_lossy(&fs::read(path)?).replace("\r\n", "\n")
        == expected.replace("\r\n", "\n");
    Ok((!is_fresh).then_some("differs from what this command writes"))
}

/// Whether a file is empty, or starts with gridlut's heading. A licence above the heading is the
/// user's own text, so such a file does not count.
fn is_empty_or_generated(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(100).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    let words = start.trim_start_matches(['\u{feff}', '/', '*', '#', ' ', '\r', '\n']);
    Ok(start.is_empty()
        || words.starts_with("Generated by gridlut ")
        || summary::starts_a_list(&start))
}

impl<'a> Header<'a> {
    fn of(args: &'a Args) -> Result<Self, Error> {
        let shared =
            || Error::Usage("--header needs a file of its own, for the C file to include".into());
        let path = output::path(args, &HEADER).ok_or_else(shared)?;
        let file = files::replaceable(path).ok_or_else(shared)?;
        let resolved = |file: &Path| Some(folder_of(file).ok()?.join(file.file_name()?));
        let code = output::path(args, &OUTPUT).filter(|path| files::replaceable(path).is_some());
        let code_file = code.and_then(files::replaceable).and_then(|file| resolved(&file));
        let is_the_code = code_file.is_some() && code_file == resolved(&file);
        if is_the_code || files::would_overwrite(&sys::stdout_metadata(), &path.metadata()) {
            return Err(shared());
        }
        let code = code.unwrap_or(Path::new("."));
        let folder = |file: &Path| match folder_of(file) {
            // A missing folder is no error for `--check`, which goes on to report that the file is
            // missing.
            Err(_) if args.has(&CHECK) => Ok(PathBuf::new()),
            folder => folder.map_err(Error::cannot("write", file)),
        };
        let (from, to) = (folder(code)?, folder(path)?);
        let included_as = relative_path(&from, &to.join(path.file_name().unwrap_or_default()));
        let not_text =
            || Error::Usage("the path of --header is not UTF-8, so C cannot include it".into());
        Ok(Self { path, file, included_as: included_as.ok_or_else(not_text)? })
    }
}

fn folder_of(file: &Path) -> io::Result<PathBuf> {
    file.parent().unwrap_or(file).join(".").canonicalize()
}

/// The relative path from `folder` to `file`, with `/` between its parts. If they share no folder,
/// it is only the file's name, which reveals nothing about the user's machine.
fn relative_path(folder: &Path, file: &Path) -> Option<String> {
    let shared: Vec<_> =
        folder.components().zip(file.components()).take_while(|(a, b)| a == b).collect();
    let share_a_folder = shared.iter().any(|(part, _)| matches!(part, Component::Normal(_)));
    if !share_a_folder && !file.starts_with(folder) {
        return file.file_name()?.to_str().map(String::from);
    }
    let up = folder.components().skip(shared.len()).map(|_| Some(".."));
    let down = file.components().skip(shared.len()).map(|part| part.as_os_str().to_str());
    Some(up.chain(down).collect::<Option<Vec<_>>>()?.join("/"))
}
