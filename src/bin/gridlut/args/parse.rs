//! Reads a command's arguments by its description.

use super::{Command, Flag, HELP, Takes};
use crate::{error::Error, sys, text};
use std::ffi::{OsStr, OsString};
use std::{
    fmt::Display,
    ops::{RangeBounds, RangeInclusive},
    str::FromStr,
};

pub struct Args {
    pub command: &'static str,
    /// The arguments in the order given. A flag's value comes with the flag's name, and an operand
    /// with `None`.
    pub items: Vec<(Option<&'static str>, OsString)>,
    /// The number of operands before `--`, if there was a `--`.
    pub operands_before_dashes: Option<usize>,
}

impl Args {
    pub fn parse(
        command: &Command,
        mut words: impl Iterator<Item = OsString>,
    ) -> Result<Self, Error> {
        let mut args =
            Self { command: command.name, items: Vec::new(), operands_before_dashes: None };
        while let Some(word) = words.next().filter(|_| !(command.is_complete)(&args)) {
            let typed = word.to_string_lossy();
            if typed == "--" {
                args.operands_before_dashes = Some(args.operands().len());
                args.items.extend(words.by_ref().map(|word| (None, word)));
            } else if typed == "-" || !typed.starts_with('-') {
                args.items.push((None, word));
            } else {
                let name = typed.split('=').next().unwrap_or_default();
                let flag = command.all_flags().find(|flag| flag.spellings().any(|s| s == name));
                let flag = flag.ok_or_else(|| unknown_flag(command, name))?;
                let attached = (name != typed).then(|| sys::suffix(&word, name.len() + 1));
                let value = match (flag.takes, attached) {
                    (Takes::Nothing, None) => OsString::new(),
                    (Takes::Nothing, _) => {
                        return Err(Error::Usage(format!("{name} takes no value")));
                    }
                    // The next word is the flag's value whatever it looks like, since a fridge may
                    // start with `--`.
                    (_, attached) => attached.or_else(|| words.next()).ok_or_else(|| {
                        Error::Usage(format!("{name} needs a value: {name} {}", flag.value))
                    })?,
                };
                args.items.push((Some(flag.name), value));
                if args.has(&HELP) {
                    return Ok(args);
                }
            }
        }
        let allowed = command.operands.iter().position(|takes| matches!(takes, Takes::Nothing));
        match allowed.and_then(|allowed| args.operands().get(allowed).copied()) {
            Some(extra) => Err(Error::Usage(format!("unexpected argument {}", quote(extra)))),
            None => Ok(args),
        }
    }

    pub fn operands(&self) -> Vec<&OsStr> {
        self.items.iter().filter(|(flag, _)| flag.is_none()).map(|(_, word)| &**word).collect()
    }

    /// The first operand, which must be one of `choices`.
    pub fn first_of(&self, what: &str, choices: &[&'static str]) -> Result<&'static str, Error> {
        match self.operands().first() {
            Some(word) => choose(what, word, choices),
            None => Err(Error::Usage(format!("name a {what}: {}", text::one_of(choices)))),
        }
    }

    pub fn has(&self, flag: &Flag) -> bool {
        self.value(flag).is_some()
    }

    /// The value of `flag`. If the flag is given twice, the last value counts.
    pub fn value(&self, flag: &Flag) -> Option<&OsStr> {
        self.items.iter().rfind(|(name, _)| *name == Some(flag.name)).map(|(_, value)| &**value)
    }

    /// Whether a flag is given twice, with values that differ.
    pub fn has_two_values(&self, flag: &Flag) -> bool {
        let last = self.value(flag);
        self.items.iter().any(|(name, value)| *name == Some(flag.name) && Some(&**value) != last)
    }

    /// The value of a flag that takes one of a few words.
    pub fn choice(&self, flag: &Flag) -> Result<Option<&'static str>, Error> {
        let choices = if let Takes::OneOf(choices) = flag.takes { choices() } else { Vec::new() };
        self.choice_among(flag, &choices)
    }

    /// The value of a flag that takes one of a few words, parsed as the thing that the word names.
    pub fn parsed<T: FromStr>(&self, flag: &Flag) -> Result<Option<T>, Error> {
        Ok(self.choice(flag)?.and_then(|word| word.parse().ok()))
    }

    /// The value of a flag that takes one of a few words, where this command allows only some of
    /// them.
    pub fn choice_among(
        &self,
        flag: &Flag,
        choices: &[&'static str],
    ) -> Result<Option<&'static str>, Error> {
        let what = flag.name.trim_start_matches('-');
        self.value(flag).map(|word| choose(what, word, choices)).transpose()
    }

    /// The value of a flag that takes a whole number from 1 up.
    pub fn count(&self, flag: &Flag) -> Result<Option<usize>, Error> {
        self.within(flag, 1..=usize::MAX, "a whole number from 1 up")
    }

    /// The value of a flag that takes a whole number from 0 up.
    pub fn whole<N: FromStr + PartialOrd + Default>(
        &self,
        flag: &Flag,
    ) -> Result<Option<N>, Error> {
        self.within(flag, N::default().., "a whole number from 0 up")
    }

    pub fn number<N>(&self, flag: &Flag, range: RangeInclusive<N>) -> Result<Option<N>, Error>
    where
        N: FromStr + PartialOrd + Display,
    {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        self.within(flag, range, &wanted)
    }

    fn within<N: FromStr + PartialOrd>(
        &self,
        flag: &Flag,
        range: impl RangeBounds<N>,
        wanted: &str,
    ) -> Result<Option<N>, Error> {
        let Some(word) = self.value(flag) else { return Ok(None) };
        let number = word.to_str().and_then(|word| word.parse().ok()).filter(|n| range.contains(n));
        let refusal = || Error::Usage(format!("{} takes {wanted}, not {}", flag.name, quote(word)));
        number.map(Some).ok_or_else(refusal)
    }
}

fn quote(word: &OsStr) -> String {
    text::quote(&word.to_string_lossy())
}

fn choose(what: &str, word: &OsStr, choices: &[&'static str]) -> Result<&'static str, Error> {
    choices.iter().copied().find(|&choice| word == choice).ok_or_else(|| {
        let advice = suggestion(&word.to_string_lossy(), choices.iter().copied())
            .unwrap_or_else(|| format!("; expected {}", text::one_of(choices)));
        Error::Usage(format!("unknown {what} {}{advice}", quote(word)))
    })
}

fn unknown_flag(command: &Command, name: &str) -> Error {
    let owner = command.all_flags().find(|flag| (flag.is_a_stray_value)(name));
    let advice = owner.map(|flag| format!("; put {} before it", flag.name));
    let advice = match advice.or_else(|| suggestion(name, command.all_flags().map(|it| it.name))) {
        Some(advice) => advice,
        None if matches!(command.operands[1], Takes::File) => {
            "; if it is not meant for gridlut, put -- before it".into()
        }
        None => String::new(),
    };
    Error::Usage(format!("unknown flag {}{advice}", text::quote(name)))
}

/// The text "; did you mean ...?", if `typed` is one or two edits from a known word, or the start
/// of one.
pub fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let typed = typed.trim_start_matches('-').to_lowercase();
    let slips = |word: &str| match word.trim_start_matches('-') {
        word if typed.len() > 1
            && (word.starts_with(&typed) || typed.starts_with(word) && word.len() > 2) =>
        {
            1
        }
        word => distance(typed.as_bytes(), word.as_bytes()),
    };
    let (slips, word) = known.map(|word| (slips(word), word)).min_by_key(|&(slips, _)| slips)?;
    (slips <= 2 && slips < typed.len()).then(|| format!("; did you mean '{word}'?"))
}

/// The edit distance: the fewest insertions, deletions and replacements that turn `a` into `b`.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for x in a {
        let mut diagonal = row[0];
        row[0] += 1;
        for (n, y) in b.iter().enumerate() {
            let replaced = diagonal + usize::from(x != y);
            diagonal = row[n + 1];
            row[n + 1] = replaced.min(diagonal + 1).min(row[n] + 1);
        }
    }
    row[b.len()]
}
