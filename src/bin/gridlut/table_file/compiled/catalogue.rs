//! The data symbols of one file, and the names by which `--array` chooses among them.

use super::super::choices;
use super::{Symbol, mangling};
use crate::text;
use std::collections::{HashMap, HashSet};

/// The tables of a compiled file. Symbols that are alike in name and contents are one table.
pub struct Catalogue<'a> {
    pub symbols: Vec<Symbol<'a>>,
}

/// Why `--array` chooses no table, and what to do about it.
pub struct NoChoice {
    pub cause: String,
    pub remedy: String,
}

impl<'a> Catalogue<'a> {
    pub fn new(mut symbols: Vec<Symbol<'a>>) -> Self {
        let mut seen = HashSet::new();
        symbols.retain(|it| seen.insert((it.name.clone(), it.contents)));
        Self { symbols }
    }

    /// The one table that is `wanted`, or with no name the only constant one.
    pub fn choose(&self, wanted: Option<&str>) -> Result<&Symbol<'a>, NoChoice> {
        let all = 0..self.symbols.len();
        let constants: Vec<usize> =
            all.clone().filter(|&it| self.symbols[it].contents.is_ok()).collect();
        let found = wanted.map_or(constants.clone(), |wanted| self.matches(wanted, all));
        let cause = match (&found[..], wanted.map(text::quote)) {
            ([first, others @ ..], _)
                if others.iter().all(|&other| self.are_alike(*first, other)) =>
            {
                return Ok(&self.symbols[*first]);
            }
            ([], None) => "it has no constant data with a symbol".into(),
            ([], Some(wanted)) => format!("no data symbol is named {wanted}"),
            (_, None) => format!("it has {} tables", text::number(found.len())),
            (_, Some(wanted)) => {
                let cause = format!("{} different tables are named {wanted}", found.len());
                let remedy = format!("choose one with --array:{}", self.described(&found));
                return Err(NoChoice { cause, remedy });
            }
        };
        let remedy = match self.names(&constants) {
            names if names.is_empty() => {
                "a compiler leaves out a table that is not used; in Rust, only a static has a symbol".into()
            }
            names => format!("choose one with --array: {}", choices(names.iter().map(|it| &**it))),
        };
        Err(NoChoice { cause, remedy })
    }

    /// For each of the symbols at `places`, the plainest name by which `--array` chooses it.
    pub fn names(&self, places: &[usize]) -> Vec<String> {
        // Above this number of namesakes, comparing each with every other would take too long.
        const MOST_COMPARED: usize = 64;
        let mut by_last_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, symbol) in self.symbols.iter().enumerate() {
            by_last_name.entry(last_name(symbol)).or_default().push(place);
        }
        let whole_symbols: HashSet<&str> = self.symbols.iter().map(|it| &*it.name).collect();
        let name = |&place: &usize| {
            let symbol = &self.symbols[place];
            let namesakes = &by_last_name[last_name(symbol)];
            let short = mangling::source_path(&symbol.name).join("::");
            let is_another_symbol = short != symbol.name && whole_symbols.contains(&*short);
            let may_do = namesakes.len() <= MOST_COMPARED && !is_another_symbol;
            match may_do && self.chooses(&short, place, namesakes) {
                true => short,
                false => self.full_name(place, namesakes),
            }
        };
        places.iter().map(name).collect()
    }

    /// Whether `name` means only the table at `place`, among `rivals`. A name such as `table@2` does
    /// not count, since it may number a symbol that is not among them.
    fn chooses(&self, name: &str, place: usize, rivals: &[usize]) -> bool {
        let found = self.matches(name, rivals.iter().copied());
        split_number(name).is_none()
            && found.contains(&place)
            && found.iter().all(|&other| self.are_alike(place, other))
    }

    /// The whole symbol of the table at `place`. If that may also mean one of `rivals`, `@` and its
    /// number among them follow.
    fn full_name(&self, place: usize, rivals: &[usize]) -> String {
        let name = &self.symbols[place].name;
        let earlier =
            rivals.iter().filter(|&&other| other < place && self.symbols[other].name == *name);
        match self.chooses(name, place, rivals) {
            true => name.to_string(),
            false => format!("{name}@{}", earlier.count() + 1),
        }
    }

    /// A line for each of the first symbols, with its size and its member of the archive.
    fn described(&self, places: &[usize]) -> String {
        let all: Vec<usize> = (0..self.symbols.len()).collect();
        let line = |&place: &usize| {
            let symbol = &self.symbols[place];
            let size = symbol
                .contents
                .map_or("not constant data".into(), |it| text::count(it.bytes.len(), "byte"));
            let name = text::escape(&self.full_name(place, &all));
            format!("\n    {name} ({size}{})", symbol.in_its_member())
        };
        places.iter().take(20).map(line).collect()
    }

    fn are_alike(&self, a: usize, b: usize) -> bool {
        self.symbols[a].contents == self.symbols[b].contents
    }

    /// The symbols among `places` that `wanted` means. The first reading that fits decides: `table@2`
    /// for the second that has the symbol `table`, or a whole symbol, or a name in the source.
    fn matches(&self, wanted: &str, places: impl Iterator<Item = usize> + Clone) -> Vec<usize> {
        let with_the_symbol =
            |name| places.clone().filter(move |&place| self.symbols[place].name == name);
        let numbered = split_number(wanted).and_then(|(name, n)| with_the_symbol(name).nth(n - 1));
        let mut found = Vec::from_iter(numbered);
        if found.is_empty() {
            found.extend(with_the_symbol(wanted));
        }
        if found.is_empty() {
            found.extend(places.clone().filter(|&place| is_named(&self.symbols[place], wanted)));
        }
        found
    }

    /// A sentence on the other tables that have the name of the `chosen` symbol in their source, if any do.
    pub fn namesakes_of(&self, chosen: &Symbol) -> Option<String> {
        let is_a_namesake = |it: &&Symbol| {
            it.name != chosen.name && it.contents != chosen.contents && is_named(it, &chosen.name)
        };
        let others: Vec<&str> =
            self.symbols.iter().filter(is_a_namesake).map(|it| &*it.name).collect();
        (!others.is_empty())
            .then(|| format!("For another table of that name, choose {}.", choices(others)))
    }
}

/// Splits a name such as `table@2` into its symbol and its number, which is 1 or more.
fn split_number(name: &str) -> Option<(&str, usize)> {
    let (symbol, number) = name.rsplit_once('@')?;
    Some((symbol, number.parse().ok().filter(|&number| number > 0)?))
}

/// Whether `name` is that of `symbol` in the source, with any of its namespaces.
fn is_named(symbol: &Symbol, name: &str) -> bool {
    mangling::source_path(&symbol.name).ends_with(&name.split("::").collect::<Vec<_>>())
}

fn last_name<'a>(symbol: &'a Symbol) -> &'a str {
    mangling::source_path(&symbol.name).pop().unwrap_or_default()
}
