//! The tables that `pack` is measured on, which `tables.py` and `keyed.py` define.

use super::{HERE, Specimen, output};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, process};

const GRIDLUT: &str = env!("CARGO_BIN_EXE_gridlut");

/// It has a folder of its own, which goes when it is dropped.
pub struct Table {
    pub name: &'static str,
    pub file: PathBuf,
    /// The index of each value, rising. A list has none.
    pub keys: Vec<u64>,
    pub values: Vec<i64>,
}

impl Table {
    pub fn named(name: &'static str) -> Self {
        Self::printed_by("tables.py", name)
    }

    pub fn keyed(name: &'static str) -> Self {
        Self::printed_by("keyed.py", name)
    }

    fn printed_by(script: &str, name: &'static str) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(format!("{name}-{}-{number}", process::id()));
        fs::create_dir_all(&folder).unwrap();
        let text = output(&folder, ["python3", &format!("{HERE}/{script}"), name, GRIDLUT]);
        let file = folder.join("table.txt");
        fs::write(&file, &text).unwrap();
        let keys = text.lines().filter_map(|line| Some(line.split_once(',')?.0.parse().unwrap()));
        let values = text.lines().map(|line| line.rsplit(',').next().unwrap().parse().unwrap());
        Self { name, file, keys: keys.collect(), values: values.collect() }
    }

    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap()
    }

    /// What `gridlut pack` writes with these flags.
    pub fn pack(&self, flags: &str) -> String {
        output(
            self.folder(),
            [GRIDLUT, "pack", "table.txt", "-o", "packed.txt"]
                .into_iter()
                .chain(flags.split_whitespace()),
        );
        fs::read_to_string(self.folder().join("packed.txt")).unwrap()
    }

    pub fn specimen(&self, name: &str, code: &str) -> Specimen {
        match &self.keys[..] {
            [] => Specimen::new(self.folder().join(name), code, &self.values),
            keys => Specimen::keyed(self.folder().join(name), code, keys, &self.values),
        }
    }

    pub fn near_specimen(&self, name: &str, code: &str, max_error: u64) -> Specimen {
        Specimen::near(self.folder().join(name), code, &self.values, max_error)
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder());
    }
}
