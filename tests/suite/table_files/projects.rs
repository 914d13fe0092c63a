//! The cases in `tests/project-tables`, whose README says what each result means.

use crate::support::{Dir, ROOT, Ran};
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
        let ran = dir.run(&format!("gridlut pack {file} --quick {flags} -o packed.h"));
        for result in results.split("; ") {
            match result.split_once(' ') {
                None => assert_eq!((result, ran.code), ("refused", Some(2)), "{case}"),
                Some(("says", words)) => assert!(ran.err.contains(words), "{case}\n{}", ran.err),
                Some(("gives", pairs)) => assert_gives(&dir, &ran, "", pairs),
                Some(("compiles", pairs)) => assert_gives(&dir, &ran, file, pairs),
                Some(_) => panic!("{case}"),
            }
        }
    }
}

/// Compiles the header, after `source` if that is not empty.
fn assert_gives(dir: &Dir, ran: &Ran, source: &str, pairs: &str) {
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    let before = if source.is_empty() { String::new() } else { dir.read(source) };
    let test = |pair: &str| {
        format!(
            "look_up({}) != {}",
            pair.split('=').next().unwrap(),
            pair.rsplit('=').next().unwrap()
        )
    };
    let tests: Vec<String> = pairs.split(' ').map(test).collect();
    let main = format!("int main(void) {{ return {}; }}", tests.join(" || "));
    dir.write("main.c", format!("{before}\n#include \"packed.h\"\n{main}\n"));
    dir.run("cc -w -fsigned-char main.c -o main").ok();
    assert_eq!(dir.run("./main").code, Some(0), "{pairs}\n{}", ran.err);
}

#[test]
fn each_file_is_read_as_its_project_means_it() {
    assert_each_case_holds("reading.tsv");
}
