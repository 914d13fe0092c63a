//! `gen` and `check` under a real judge's tool.

use crate::support::{Dir, GRIDLUT, command, run};
use std::time::{SystemTime, UNIX_EPOCH};

#[test]
#[ignore = "needs online-judge-tools"]
fn oj_accepts_right_solvers_and_rejects_wrong_ones() {
    let dir = Dir::new();
    dir.run("cc -O2 ROOT/tests/solvers/solver.c -o solver").ok();
    // A fresh note of the latest versions keeps oj from looking for them.
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    let seen = format!(r#"{{"time":{now},"version":"0.0"}}"#);
    dir.run("mkdir online-judge-tools").ok();
    dir.write(
        "online-judge-tools/pypi.json",
        format!(r#"{{"online-judge-tools":{seen},"online-judge-api-client":{seen}}}"#),
    );

    for (puzzle, right, wrong) in [("firenet", "crlf", "high"), ("fridge", "reversed", "misplaced")]
    {
        dir.run(&format!("gridlut gen {puzzle} --sample 20 --dir {puzzle}")).ok();
        for (fault, code, summary) in [(right, 0, "test success"), (wrong, 1, "test failed")] {
            let mut oj = command(&format!("oj test --directory {puzzle} --judge-command"));
            oj.args([
                format!("{GRIDLUT} check {puzzle}"),
                "-c".into(),
                format!("./solver {puzzle} {fault}"),
            ]);
            let ran = run(oj.current_dir(&dir.0).env("XDG_CACHE_HOME", &dir.0), "");
            assert!(ran.code == Some(code) && ran.out.contains(summary), "{ran:?}");
            assert!(!ran.out.contains("failed to check update"), "{ran:?}");
        }
    }
}
