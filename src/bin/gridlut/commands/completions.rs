//! `gridlut completions`: a script that teaches a shell the command line.

use super::SUCCESS;
use crate::args::{Args, Command, Takes, completions::SHELLS};
use crate::{console, error::Error};

pub fn command() -> Command {
    Command {
        name: "completions",
        summary: "Print a completion script for bash, zsh or fish",
        usage: &["SHELL"],
        details: "Load the script from the shell's start-up file, or save it where the shell looks.",
        examples: "source <(gridlut completions bash)\n\
                   gridlut completions zsh > ~/.zfunc/_gridlut\n\
                   gridlut completions fish > ~/.config/fish/completions/gridlut.fish"
            .into(),
        flags: &[],
        operands: [Takes::OneOf(shells), Takes::Nothing],
        is_complete: |_| false,
        run,
    }
}

fn shells() -> Vec<&'static str> {
    SHELLS.map(|(name, _)| name).into()
}

fn run(args: &Args) -> Result<u8, Error> {
    let shell = args.first_of("shell", &shells())?;
    for (_, script) in SHELLS.iter().filter(|(name, _)| *name == shell) {
        console::print(script(&super::all()))?;
    }
    Ok(SUCCESS)
}
