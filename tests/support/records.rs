//! Sheets of several columns, and programs that print what their packed functions give.

use super::{Dir, STRICT_C, random::Random};
use std::collections::BTreeMap;

/// A sheet with the columns `a`, `b` and `c`, and the flags to pack it with.
pub struct Sheet {
    pub rows: BTreeMap<u64, [i64; 3]>,
    pub flags: &'static str,
    /// What each column gives for an index with no entry. With none, no such index is tried.
    default: Option<[i64; 3]>,
}

/// Sheets whose columns gain by a first stage, in each way that they can.
pub fn sheets() -> Vec<Sheet> {
    let random = &mut Random(7);
    let few: Vec<[i64; 3]> = (0..12)
        .map(|_| [random.below(200), random.below(60_000), random.below(99)].map(|it| it as i64))
        .collect();
    let list: BTreeMap<_, _> =
        (0..600).map(|index| (index, few[random.below(12)].map(|it| it - 9))).collect();
    let mut keyed = |bound: usize, count: usize| -> BTreeMap<u64, [i64; 3]> {
        (0..count)
            .map(|_| (random.below(bound) as u64, [0; 3].map(|_| random.below(250) as i64)))
            .collect()
    };
    vec![
        Sheet { rows: list.clone(), flags: "", default: Some([0; 3]) },
        Sheet { rows: list, flags: "--hot 40 --default 1,-2,3", default: Some([1, -2, 3]) },
        Sheet {
            rows: keyed(5000, 500),
            flags: "--key key --default 7 --hot 16",
            default: Some([7; 3]),
        },
        Sheet { rows: keyed(1 << 31, 200), flags: "--key key", default: Some([0; 3]) },
        Sheet { rows: keyed(1 << 50, 400), flags: "--key key --default any", default: None },
    ]
}

impl Sheet {
    /// Writes `t.csv`, packs it with these further `flags`, and gives the summary.
    pub fn pack(&self, dir: &Dir, flags: &str) -> String {
        let key =
            |text: String| if self.flags.contains("--key") { text + "," } else { String::new() };
        let line = |(&index, [a, b, c]): (&u64, &[i64; 3])| {
            format!("{}{a},{b},{c}\n", key(index.to_string()))
        };
        dir.write(
            "t.csv",
            key("key".into()) + "a,b,c\n" + &self.rows.iter().map(line).collect::<String>(),
        );
        let ran = dir.run(&format!(
            "gridlut pack t.csv --quick --column all --name t {} {flags}",
            self.flags
        ));
        assert!(
            ran.code == Some(0) && ran.err.contains("(shared row)"),
            "{} {flags}: {}",
            self.flags,
            ran.err
        );
        ran.err
    }

    /// Every key, and if there is a default the index after each.
    pub fn indices(&self) -> Vec<u64> {
        let after = self.rows.keys().filter(|_| self.default.is_some()).map(|key| key + 1);
        self.rows.keys().copied().chain(after).collect()
    }

    /// The indices, with commas between them.
    pub fn listed(&self) -> String {
        format!("{:?}", self.indices()).replace(['[', ']'], "")
    }

    /// The line that a program must print for each of the indices.
    pub fn expected(&self) -> String {
        let values = |index| self.rows.get(&index).or(self.default.as_ref()).unwrap();
        self.indices()
            .into_iter()
            .map(values)
            .flat_map(|[a, b, c]| [format!("{a} {b} {c}\n")])
            .collect()
    }

    /// Runs the functions that `t.h` declares, and that any further `sources` define.
    pub fn assert_right_in_c(&self, dir: &Dir, compiler: &str, sources: &str) {
        let index = if self.rows.keys().any(|key| key >> 32 > 0) { "uint64_t" } else { "uint32_t" };
        let main = format!(
            "#include \"t.h\"\n#include <stdio.h>\nstatic const {index} at[] = {{{}}};
            int main(void) {{ unsigned n; for (n = 0; n < sizeof at / sizeof *at; n++) {{
                printf(\"%ld %ld %ld\\n\", (long)t_a(at[n]), (long)t_b(at[n]), (long)t_c(at[n])); }} return 0; }}\n",
            self.listed()
        );
        dir.write("main.c", main);
        dir.run(&format!("{compiler} {STRICT_C} main.c {sources} -o main")).ok();
        assert_eq!(dir.run("./main").ok(), self.expected(), "{}", self.flags);
    }

    /// Runs the functions in `t.rs`.
    pub fn assert_right_in_rust(&self, dir: &Dir, compiler: &str) {
        let print = r#"println!("{} {} {}", t::t_a(at as _), t::t_b(at as _), t::t_c(at as _))"#;
        dir.write(
            "main.rs",
            format!("fn main() {{ for &at in [{}_u64].iter() {{ {print}; }} }}", self.listed()),
        );
        dir.run(&format!("{compiler} --edition 2018 -D warnings --crate-type lib t.rs")).ok();
        let linker = compiler.split(' ').next().unwrap().replace("clippy-driver", "rustc");
        dir.run(&format!("{linker} --edition 2018 --extern t=libt.rlib main.rs")).ok();
        assert_eq!(dir.run("./main").ok(), self.expected(), "{}", self.flags);
    }
}
