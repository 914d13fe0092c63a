//! Finds each tool as the user's own folder gives it, since a build runs in another.
//!
//! `PATH` may have relative entries. pyenv and rustup choose a version by the files in and above the
//! current folder, so Python and rustc are asked where they really are.

use super::Line;
use crate::judge::runner::Halt;
use crate::{error::Error, sys, text};
use std::path::PathBuf;

/// Where a tool is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Folder {
    /// The current folder, with the user's whole environment.
    Users,
    /// The folder of the build, with its small environment.
    Workspace,
}

/// What a line has printed: its standard output if it succeeded, and otherwise its last messages.
pub type Printed = Result<String, String>;

/// Runs short commands, to learn about a toolchain before a build.
pub trait Probe {
    fn ask(&self, line: Line, folder: Folder) -> Printed;

    /// Whether `line` succeeds where the build will run.
    fn works(&self, line: Line) -> bool {
        self.ask(line, Folder::Workspace).is_ok()
    }
}

/// The words of `command`, with a first word that finds the same program from any folder.
pub fn line(command: &str) -> Line {
    let mut words = command.split_whitespace();
    let program = words.next().map(|program| sys::on_path(program.as_ref()));
    program.into_iter().chain(words.map(Into::into)).collect()
}

/// A line that starts, in the workspace, the program that `tool` starts in the user's folder.
/// `question` holds the arguments that make the tool say where it is, and `program_in` turns its
/// answer into the program's path.
pub fn pinned(
    probe: &dyn Probe,
    tool: Line,
    question: &[&str],
    program_in: fn(&str) -> PathBuf,
) -> Result<Line, Halt> {
    let asking: Line = tool.iter().cloned().chain(question.iter().map(Into::into)).collect();
    let [for_the_user, for_the_build] =
        [Folder::Users, Folder::Workspace].map(|it| probe.ask(asking.clone(), it));
    match (for_the_user, for_the_build) {
        (Ok(wanted), Ok(found)) if wanted == found && !sys::is_a_batch_file(tool[0].as_ref()) => {
            Ok(tool)
        }
        (Ok(wanted), _) => {
            let program = program_in(wanted.trim_end_matches(['\n', '\r']));
            Ok(if sys::is_executable(&program) { vec![program.into()] } else { tool })
        }
        // Otherwise another version would build the source, and might blame it for what that
        // version lacks.
        (Err(messages), Ok(_)) => {
            let (program, messages) =
                (text::path(tool[0].as_ref()), text::quote_lines(messages.lines()));
            let cause = format!("{program} fails in this folder, so this source cannot be tried");
            Err(Halt::Failed(Error::Other(format!("{cause}\n{messages}").trim_end().into())))
        }
        // The build will fail too, and say why.
        (Err(_), Err(_)) => Ok(tool),
    }
}
