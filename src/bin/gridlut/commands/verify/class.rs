//! `gridlut verify` on a folder, or on several sources: the way of one source, in a loop.

use super::entries::{self, Entry};
use super::session::{self, Session};
use crate::commands::{SUCCESS, TROUBLE, WRONG};
use crate::console::{self, Palette};
use crate::{error::Error, report::roster::Roster};
use std::path::{Path, PathBuf};

pub fn verify(
    session: &Session,
    paths: &[PathBuf],
    save: Option<&Path>,
    is_json: bool,
) -> Result<u8, Error> {
    let entries = entries::list(paths)?;
    let mut roster = Roster::new(entries.iter().map(|entry| &*entry.name), Palette::for_stdout());
    let print_text = |text: String| if is_json { Ok(()) } else { console::print(text) };
    print_text(roster.heading())?;
    let mut code = SUCCESS;
    for entry @ Entry { path, name, .. } in &entries {
        if entry.is_skipped() {
            print_text(roster.add_skipped(name))?;
            if is_json {
                console::note(format_args!("{name}: skipped"));
            }
            continue;
        }
        let mut has_a_row = false;
        let result = session.verify_source(path, Some(name)).and_then(|report| {
            has_a_row = report.verdict().is_some();
            if has_a_row {
                let row = roster.add(name, &report);
                console::print(if is_json { report.json() } else { row })?;
            }
            code = code.max(if report.is_pass() { SUCCESS } else { WRONG });
            session::conclude(report, save.map(|save| save.join(&entry.place)).as_deref())
        });
        if session.supervisor.is_interrupted() {
            // An interrupted run prints no totals, since they would be taken for those of the whole
            // class.
            return print_text(roster.reasons()).map(|()| TROUBLE);
        } else if let Err(error) = result {
            code = TROUBLE;
            if !has_a_row {
                print_text(roster.add_error(name))?;
            }
            console::note(format_args!("gridlut: {name}: {error}"));
        }
    }
    match is_json {
        true => console::status(roster.totals()),
        false => console::print(roster.reasons() + &roster.totals())?,
    }
    Ok(code)
}
