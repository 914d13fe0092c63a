//! Expands `*` and `?` in a path, which the shells of Windows leave to each program.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

/// The paths that match the wildcards in `word`, in order, or else the word itself.
pub fn expand(word: &OsStr) -> Vec<OsString> {
    let mut paths = vec![PathBuf::new()];
    for component in Path::new(word).components() {
        let name = component.as_os_str().to_string_lossy();
        if matches!(component, Component::Normal(_)) && name.contains(['*', '?']) {
            paths = paths.iter().flat_map(|folder| matches_in(folder, &name)).collect();
        } else {
            paths.iter_mut().for_each(|path| path.push(component));
        }
    }
    paths.retain(|path| path.exists());
    match word.to_string_lossy().contains(['*', '?']) && !paths.is_empty() {
        true => paths.into_iter().map(Into::into).collect(),
        false => vec![word.into()],
    }
}

/// The names in `folder` that match `pattern`. Capitals make no difference. As in a Unix shell, a
/// wildcard matches no leading dot.
fn matches_in(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let letters = |text: &str| Vec::from_iter(text.to_lowercase().chars());
    let is_a_match = |name: &OsString| {
        let name = name.to_string_lossy();
        (pattern.starts_with('.') || !name.starts_with('.'))
            && matches(&letters(pattern), &letters(&name))
    };
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut names: Vec<OsString> =
        entries.map(|entry| entry.file_name()).filter(is_a_match).collect();
    names.sort();
    names.iter().map(|name| folder.join(name)).collect()
}

fn matches(pattern: &[char], name: &[char]) -> bool {
    match (pattern, name) {
        (['*', rest @ ..], _) => (0..=name.len()).any(|len| matches(rest, &name[len..])),
        ([wanted, rest @ ..], [first, others @ ..]) => {
            (wanted == first || *wanted == '?') && matches(rest, others)
        }
        _ => pattern.is_empty() && name.is_empty(),
    }
}
