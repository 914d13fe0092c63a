//! The cases in `tests/project-tables`, whose README says what each result means.

use crate::support::{Dir, ROOT};
use std::fs;

fn assert_each_case_holds(list: &str) {
    let folder = format!("{ROOT}/tests/project-tables");
    let cases = fs::read_to_string(format!("{folder}/{list}")).unwrap();
    assert!(cases.lines().count() > 5);
    for case in cases.lines().skip(1) {
        let [file, flags, results] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let dir = Dir::new();
        fs::copy(format!("{folder}/{file}"), dir.0.join(file)).unwrap();
        let is_rust =
            file.ends_with(".rs") && (results.contains("compiles") || results.contains("has "));
        let output = if is_rust { "packed.rs" } else { "packed.h" };
        let ran = dir.run(&format!("gridlut pack {file} --quick {flags} -o {output}"));
        for result in results.split("; ") {
            let (verb, rest) = result.split_once(' ').unwrap_or((result, ""));
            let pairs = rest.split(' ').filter_map(|pair| pair.split_once('='));
            match verb {
                "refused" => assert_eq!(ran.code, Some(2), "{case}"),
                "says" => assert!(ran.err.contains(rest), "{case}\n{}", ran.err),
                "if-read" if ran.code == Some(2) => {}
                _ if ran.code != Some(0) => panic!("{case}\n{}", ran.err),
                "has" => assert!(dir.read(output).contains(rest), "{case}"),
                "gives" | "if-read" => assert_gives_in_c(&dir, "", pairs),
                "compiles" if is_rust => assert_gives_in_rust(&dir, &dir.read(file), pairs),
                "compiles" => assert_gives_in_c(&dir, &dir.read(file), pairs),
                _ => panic!("{case}"),
            }
        }
    }
}

/// Compiles the header after `source`. A value that is a name stands for its enumerator.
fn assert_gives_in_c<'a>(dir: &Dir, source: &str, pairs: impl Iterator<Item = (&'a str, &'a str)>) {
    let test = |(index, value): (&str, &str)| match value.parse::<i128>() {
        Ok(_) => format!("assert(look_up({index}) == {value});\n"),
        Err(_) => format!("assert(look_up({index}) == LOOK_UP_{});\n", value.to_uppercase()),
    };
    let main = format!("int main(void) {{\n{}}}", pairs.map(test).collect::<String>());
    dir.write("main.c", format!("{source}\n#include <assert.h>\n#include \"packed.h\"\n{main}\n"));
    dir.run("cc -w -fsigned-char -IROOT/tests/meter -IROOT/tests/project-tables main.c -o main")
        .ok();
    dir.run("./main").ok();
}

fn assert_gives_in_rust<'a>(
    dir: &Dir,
    source: &str,
    pairs: impl Iterator<Item = (&'a str, &'a str)>,
) {
    let test = |(index, value)| format!("assert_eq!(look_up({index}) as i64, {value});\n");
    let main = format!("fn main() {{\n{}}}", pairs.map(test).collect::<String>());
    dir.write("main.rs", format!("{source}\ninclude!(\"packed.rs\");\n{main}\n"));
    dir.run("rustc --edition 2021 main.rs").ok();
    dir.run("./main").ok();
}

#[test]
fn each_file_is_read_as_its_project_means_it() {
    assert_each_case_holds("reading.tsv");
}

#[test]
fn each_table_of_keys_is_read_as_its_project_means_it() {
    assert_each_case_holds("keys.tsv");
}

#[test]
fn each_table_of_names_is_read_as_its_project_means_it() {
    assert_each_case_holds("names.tsv");
}

#[test]
fn no_table_gets_another_meaning_than_its_project_gives_it() {
    assert_each_case_holds("meaning.tsv");
}
