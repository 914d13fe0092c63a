//! Packs each rival's own values, and has rust-phf build its map of each keyed table.

use gridlut::pack::{Absent, Format, Options, Table, Type};
use std::{collections::BTreeMap, env, error::Error, fmt::Debug, fs, process::Command};
use unicode_script::UnicodeScript;

type Outcome = Result<(), Box<dyn Error>>;

fn save(name: &str, code: String) -> Outcome {
    Ok(fs::write(format!("{}/{name}.rs", env::var("OUT_DIR")?), code)?)
}

fn for_text(max_bytes: usize) -> Options {
    Options::new().thorough(true).index_type(Type::Char).hot(128).max_bytes(max_bytes)
}

fn pack_set(name: &str, has: fn(char) -> bool) -> Outcome {
    let table = Table::from_pairs(('\0'..=char::MAX).filter(|&c| has(c)).map(|c| (c, true)))?;
    save(name, table.pack_with(for_text(3300).result_type(Type::Bool))?.rust(name)?)
}

/// The look-up returns the rival's own enumeration.
fn pack_property<T: Debug>(name: &str, max_bytes: usize, property: fn(char) -> T) -> Outcome {
    let enumeration = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
    let spelling = |c| format!("{enumeration}::{:?}", property(c));
    let (default, mut numbers) = (spelling('\u{50000}'), BTreeMap::new());
    numbers.insert(default.clone(), 0);
    let mut pairs = Vec::new();
    for (c, value) in ('\0'..=char::MAX).map(|c| (c, spelling(c))).filter(|it| it.1 != default) {
        let next = numbers.len();
        pairs.push((c, *numbers.entry(value).or_insert(next)));
    }
    let mut spellings = Vec::from_iter(numbers.keys());
    spellings.sort_by_key(|&it| numbers[it]);
    let table = Table::from_pairs(pairs)?.with_expressions(Format::Rust, enumeration, spellings)?;
    save(name, table.pack_with(for_text(max_bytes))?.rust(name)?)
}

fn build_maps(table: &str, key_type: &str, value_type: &str, absent: Absent) -> Outcome {
    let script = Command::new("python3").args(["../../tests/meter/keyed.py", table]).output()?;
    let mut pairs: Vec<(u64, u32)> = Vec::new();
    for (key, value) in str::from_utf8(&script.stdout)?.lines().filter_map(|it| it.split_once(','))
    {
        pairs.push((key.parse()?, value.parse()?));
    }
    let map = match key_type {
        "u16" => phf_map(pairs.iter().map(|&(key, value)| (key as u16, value))),
        "u32" => phf_map(pairs.iter().map(|&(key, value)| (key as u32, value))),
        _ => phf_map(pairs.iter().copied()),
    };
    let keys: Vec<u64> = pairs.iter().map(|it| it.0).collect();
    let table_of_ours = Table::from_pairs(pairs)?.with_default(absent)?;
    let look_up = table_of_ours.pack_with(Options::new().thorough(true))?.rust("look_up")?;
    let map = format!("pub static MAP: phf::Map<{key_type}, {value_type}> = {map};");
    save(table, format!("{look_up}{map}\npub static KEYS: &[u64] = &{keys:?};\n"))
}

fn phf_map<Key>(pairs: impl Iterator<Item = (Key, u32)>) -> String
where
    Key: std::hash::Hash + Eq + phf_shared::PhfHash + phf_shared::FmtConst,
{
    let mut map = phf_codegen::Map::new();
    for (key, value) in pairs {
        map.entry(key, value.to_string());
    }
    map.build().to_string()
}

fn main() -> Outcome {
    println!("cargo::rerun-if-changed=build.rs");
    pack_set("is_start", unicode_ident::is_xid_start)?;
    pack_set("is_continue", unicode_ident::is_xid_continue)?;
    pack_property("bidi_class", 8000, unicode_bidi::bidi_class)?;
    pack_property("script", 12_000, |c| c.script())?;
    pack_property("category", 22_000, unicode_general_category::get_general_category)?;
    build_maps("shift-jis", "u16", "u16", Absent::Value(0))?;
    build_maps("big5", "u16", "u16", Absent::Value(0))?;
    build_maps("composition", "u64", "u32", Absent::Value(0))?;
    build_maps("poker-primes", "u32", "u16", Absent::Any)?;
    build_maps("tic-tac-toe", "u16", "u8", Absent::Any)
}
