//! The tables that `pack` is measured on, which `tables.py` defines.

use super::{HERE, Specimen, output};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, process};

const GRIDLUT: &str = env!("CARGO_BIN_EXE_gridlut");

/// It has a folder of its own, which goes when it is dropped.
pub struct Table {
    pub name: &'static str,
    pub file: PathBuf,
    pub values: Vec<i64>,
}

impl Table {
    pub fn named(name: &'static str) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(format!("{name}-{}-{number}", process::id()));
        fs::create_dir_all(&folder).unwrap();
        let text = output(&folder, ["python3", &format!("{HERE}/tables.py"), name, GRIDLUT]);
        let file = folder.join("table.txt");
        fs::write(&file, &text).unwrap();
        Self { name, file, values: text.lines().map(|line| line.parse().unwrap()).collect() }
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
        Specimen::new(self.folder().join(name), code, &self.values)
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
