//! `gridlut gen`.

use crate::support::{Dir, command, run};
use gridlut::{firenet, fridge};
use std::collections::BTreeSet;

fn generate(flags: &str) -> String {
    run(&mut command(&format!("gridlut gen {flags}")), "").ok()
}

fn boards(flags: &str) -> Vec<firenet::Board> {
    let json =
        run(&mut command("gridlut firenet --json"), generate(&format!("firenet {flags}"))).ok();
    json.lines().map(|line| line.split('"').nth(3).unwrap().parse().unwrap()).collect()
}

#[test]
fn the_default_is_all_that_a_judge_may_ask_smallest_first() {
    assert!(boards("").into_iter().eq(firenet::Board::all()));
    let states =
        fridge::State::all().skip(1).fold(String::new(), |all, state| all + &format!("{state}/"));
    assert!(generate("fridge") == states.replace('/', "\n"));
}

#[test]
fn size_and_answer_narrow_it() {
    assert_eq!(generate("firenet --size 3 --answer 5"), "3\n.X.\nX.X\n.X.\n0\n");
    assert_eq!(boards("--answer 8").len(), 8);
    assert_eq!(generate("fridge --answer 16"), "++++\n".repeat(4));
    for flags in ["fridge --answer 0", "fridge --size 3", "firenet --size 2 --answer 3"] {
        let ran = Dir::new().run(&format!("gridlut gen {flags}"));
        assert!(ran.code == Some(2) && ran.err.contains("that a judge may ask has"), "{ran:?}");
    }
}

#[test]
fn a_sample_spreads_over_sizes_and_answers() {
    let kinds = |flags| -> BTreeSet<_> {
        boards(flags).iter().map(|&b| (b.size(), firenet::max_blockhouses(b))).collect()
    };
    assert_eq!(kinds("--sample 20"), kinds(""));
    assert!(boards("--sample 4").iter().map(|board| board.size()).eq(1..=4));
    let many = boards("--sample 1000 --seed 9");
    assert!(many.len() == 1000 && many.is_sorted_by(|a, b| a < b));
    assert_eq!(boards("--size 2 --sample 99").len(), 16);
}

#[test]
fn a_seed_gives_the_same_sample_everywhere() {
    assert_eq!(
        generate("fridge --sample 2 --seed 7").replace('\n', " "),
        "-+-- -+-- ++++ -+-- -+-+ ++-+ --+- -+++ "
    );
    assert_ne!(generate("fridge --sample 2 --seed 7"), generate("fridge --sample 2 --seed 8"));
}

#[test]
fn a_folder_gets_pairs_and_nothing_is_overwritten() {
    let dir = Dir::new();
    dir.run("gridlut gen fridge --sample 3 --dir a/b").ok();
    dir.run("gridlut gen firenet --sample 50 --dir a/b").ok();
    assert_eq!(dir.0.join("a/b").read_dir().unwrap().count(), 8);
    for (puzzle, n) in [("fridge", 1), ("fridge", 3), ("firenet", 1)] {
        let name = format!("a/b/{puzzle}-0000{n}");
        assert_eq!(
            dir.run(&format!("gridlut {puzzle} {name}.in")).ok(),
            dir.read(&format!("{name}.out"))
        );
    }

    dir.write("fridge-00002.out", "mine");
    let ran = dir.run("gridlut gen fridge --sample 3 --dir .");
    assert!(ran.code == Some(2) && ran.err.contains("fridge-00002.out exists already"), "{ran:?}");
    assert!(dir.read("fridge-00002.out") == "mine" && !dir.0.join("fridge-00001.in").exists());
}
