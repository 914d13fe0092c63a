//! `gridlut verify PUZZLE FOLDER`: the way of one source, in a loop.

use super::session::{self, Session, Subject};
use crate::commands::{SUCCESS, TROUBLE, WRONG};
use crate::console::{self, Palette};
use crate::{error::Error, report::roster::Roster, run, text};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub fn verify(
    session: &Session,
    folder: &Path,
    save: Option<&Path>,
    is_json: bool,
) -> Result<u8, Error> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into())).collect();
    let files: io::Result<Vec<PathBuf>> = list();
    let mut files = files.map_err(Error::cannot("read", folder))?;
    files.sort();
    let is_source = |file: &Path| run::is_source(file) && !folder.join(file).is_dir();
    if !files.iter().any(|file| is_source(file)) {
        let (folder, known) = (text::path(folder), run::extensions());
        return Err(Error::Other(format!("{folder} holds no source that ends in {known}")));
    }

    let names: Vec<String> = files.iter().map(|file| text::path(file)).collect();
    let roster = Roster::new(names.iter().map(String::as_str), Palette::for_stdout());
    let print_row = |row: String| if is_json { Ok(()) } else { console::print(row) };
    print_row(roster.heading())?;
    let mut code = SUCCESS;
    for (file, name) in files.iter().zip(&names) {
        if !is_source(file) {
            print_row(roster.remark(name, "skipped"))?;
            if is_json {
                console::note(format_args!("{name}: skipped"));
            }
            continue;
        }
        let result = session.verify(Subject::Source(folder.join(file)), Some(name));
        let result = result.and_then(|report| {
            if report.verdict().is_some() {
                console::print(if is_json { report.json() } else { roster.row(name, &report) })?;
            }
            code = code.max(if report.is_pass() { SUCCESS } else { WRONG });
            session::conclude(report, save.map(|save| save.join(file)).as_deref())
        });
        match result {
            _ if session.supervisor.is_interrupted() => return Ok(TROUBLE),
            Ok(()) => {}
            Err(error) => {
                code = TROUBLE;
                print_row(roster.remark(name, "error"))?;
                console::note(format_args!("gridlut: {name}: {error}"));
            }
        }
    }
    Ok(code)
}
