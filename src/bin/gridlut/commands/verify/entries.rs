//! Finds the files of a class.

use crate::{error::Error, run, shell, text};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

pub struct Entry {
    pub path: PathBuf,
    /// The name of the entry's row in the report.
    pub name: String,
    /// The folder for the entry's failing inputs, below the folder of `--save`.
    pub place: PathBuf,
}

impl Entry {
    fn new(path: PathBuf, shown: &Path) -> Self {
        let place = shown.components().filter(|it| matches!(it, Component::Normal(_))).collect();
        Self { name: text::path(shown), place, path }
    }

    /// Whether the entry is left out as not being a source. A missing source is kept, so that it
    /// gets an error. A pipe is left out, since it could block for ever.
    pub fn is_skipped(&self) -> bool {
        match self.path.metadata() {
            Ok(file) => !file.is_file() || !run::is_source(&self.path),
            Err(_) => !run::is_source(&self.path) && self.path.is_symlink(),
        }
    }
}

/// The files among `paths`, and the files in the folders among them. Fails unless at least one is a
/// source.
pub fn list(paths: &[PathBuf]) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::new();
    for path in paths {
        if !path.is_dir() {
            entries.push(Entry::new(path.clone(), path));
            continue;
        }
        for name in names_in(path).map_err(Error::cannot("read", path))? {
            let file = path.join(&name);
            entries.push(Entry::new(file.clone(), if paths.len() == 1 { &name } else { &file }));
        }
    }
    if !entries.iter().all(Entry::is_skipped) {
        return Ok(entries);
    }
    let known = run::extensions();
    Err(Error::Other(match paths {
        [folder] => {
            let help = suggestion(folder, &entries).unwrap_or_default();
            format!("{} holds no source that ends in {known}{help}", text::path(folder))
        }
        _ => format!("none of these is or holds a source that ends in {known}"),
    }))
}

/// The names in `folder`, sorted, and without the hidden ones.
fn names_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into()));
    let mut names = names.collect::<io::Result<Vec<PathBuf>>>()?;
    names.retain(|name| !name.as_os_str().as_encoded_bytes().starts_with(b"."));
    names.sort();
    Ok(names)
}

/// The patterns that match the sources one level further down, if there are any.
fn suggestion(folder: &Path, entries: &[Entry]) -> Option<String> {
    let below = entries.iter().flat_map(|entry| names_in(&entry.path).unwrap_or_default());
    let folder = shell::word(folder.components().as_path().as_os_str());
    let pattern = |name: PathBuf| Some(format!(" {folder}/*/*.{}", name.extension()?.to_str()?));
    let patterns: BTreeSet<String> =
        below.filter(|name| run::is_source(name)).filter_map(pattern).collect();
    let patterns: String = patterns.into_iter().collect();
    (!patterns.is_empty())
        .then(|| format!("\n  help: for those in its folders: gridlut verify PUZZLE{patterns}"))
}
