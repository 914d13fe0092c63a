//! `gridlut firenet` and `gridlut fridge`: answers, streaming and output styles.

use crate::support::{Dir, command, run};
use gridlut::{firenet, fridge};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

fn every_input(puzzle: &str) -> (String, String) {
    let (mut input, mut output) = (String::new(), String::new());
    if puzzle == "firenet" {
        for board in firenet::Board::all() {
            input += &format!("{}/{board}/", board.size());
            output += &format!("{}\n", firenet::live::matching(board).len());
        }
        input += "0/";
    } else {
        for state in fridge::State::all() {
            let switches = fridge::live::parity(state);
            input += &format!("{state}/");
            output += &format!("{}\n", switches.len());
            output.extend(
                switches.iter().map(|(row, column)| format!("{} {}\n", row + 1, column + 1)),
            );
        }
    }
    (input, output)
}

#[test]
fn every_input_gets_its_answer_by_the_fast_path_and_the_slow_one() {
    for puzzle in ["firenet", "fridge"] {
        let (input, output) = every_input(puzzle);
        for line_end in ["\n", "\r\n", " \r", "\u{a0}\n"] {
            let ran = run(&mut command(&format!("gridlut {puzzle}")), input.replace('/', line_end));
            assert_eq!(ran.err, "");
            assert!(ran.ok() == output, "{puzzle} with {line_end:?}");
        }
    }
}

#[test]
fn files_boards_and_standard_input_are_taken_in_order() {
    let line = "gridlut firenet --board X ROOT/examples/firenet.in - --board=.X./X.X/.X.";
    assert_eq!(run(&mut command(line), "1\n.\n0\n").ok(), "0\n5\n1\n5\n2\n4\n1\n5\n");
    let line = "gridlut fridge --board -+--/----/----/-+-- --board ----/----/----/----";
    assert_eq!(run(&mut command(line), "").ok(), "6\n1 1\n1 3\n1 4\n4 1\n4 3\n4 4\n0\n");
}

#[test]
fn a_board_argument_is_read_like_a_file() {
    let board = |rows: &str| run(command("gridlut firenet --board").arg(rows), "");
    for rows in [
        ".X../..../XX../....",
        ".x…/…/xx…/…/",
        ".X.. .... XX.. ....",
        "4 .X.. .... XX.. ....",
        ". X . ./. . . ./X X . ./. . . .",
        ".X..\n....\nXX..\n....",
        ". X . . . . . . X X . . . . . .",
    ] {
        assert_eq!(board(rows).ok(), "5\n", "{rows}");
    }
    for (rows, message) in [
        (".X../.../XX../....", "--board:1:6: the row has 3 cells, not 4"),
        (".X../..../XX..", "--board:1:1: the row has 4 cells, not 3"),
        ("..../..../..../..../....", "--board:1:1: the board has 5 rows, and 4 is the most"),
        ("-+--/----/----/-+--", "--board:1:1: this looks like fridge input"),
        ("Hello", "--board:1:1: 'H' is not a cell"),
        ("0", "--board:1:1: 0 ends an input, and is no board"),
        ("", "--board:1:1: the input holds no board"),
    ] {
        let ran = board(rows);
        assert!(
            ran.code == Some(2) && ran.out.is_empty() && ran.err.starts_with(message),
            "{ran:?}"
        );
    }
}

#[test]
fn each_answer_comes_before_more_input_is_awaited() {
    for (puzzle, record, answer) in [
        ("firenet", "2\n..\n..\n", "2\n"),
        ("firenet", "1\r.\r", "1\n"),
        ("firenet --json", "1 X\n", "{\"board\":\"X\",\"answer\":0,\"cells\":[]}\n"),
        ("fridge", "----\n----\n----\n----\n", "0\n"),
    ] {
        let mut gridlut = command(&format!("gridlut {puzzle}"));
        let mut child = gridlut.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        for _ in 0..3 {
            stdin.write_all(record.as_bytes()).unwrap();
            let mut line = String::new();
            stdout.read_line(&mut line).unwrap();
            assert_eq!(line, answer);
        }
        match puzzle {
            "fridge" => drop(stdin),
            _ => stdin.write_all(b"0\n").unwrap(), // and the pipe stays open
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_long_line_is_refused_before_it_ends() {
    let mut gridlut = command("gridlut firenet");
    let mut child = gridlut.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&[b' '; 65_537]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"<stdin>:1:1: the line is longer than 64 KiB"));
    assert_eq!(run(&mut command("gridlut firenet"), " ".repeat(65_533) + "1 .\n").ok(), "1\n");
}

#[test]
fn answers_come_before_an_unreadable_file_is_reported() {
    for name in ["missing.in", "."] {
        let ran = Dir::new().run(&format!("gridlut firenet --board . {name} --board X"));
        assert_eq!((ran.code, &*ran.out), (Some(2), "1\n"));
        assert!(ran.err.starts_with(&format!("gridlut: cannot read {name}: ")), "{ran:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let dir = Dir::new();
    dir.write("all.in", every_input("fridge").0.replace('/', "\n"));
    for line in [
        "gridlut fridge all.in",
        "gridlut gen fridge",
        "gridlut export fridge --format c --layout flat",
    ] {
        let mut gridlut = command(line);
        let mut child = gridlut
            .current_dir(&dir.0)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn any_other_write_error_is_exit_2() {
    use std::fs::File;
    for line in
        ["gridlut firenet --board .", "gridlut info", "gridlut --help", "gridlut gen fridge"]
    {
        for stdout in [File::create("/dev/full"), File::open("/dev/null")] {
            let output = command(line).stdout(stdout.unwrap()).output().unwrap();
            assert_eq!(output.status.code(), Some(2), "{line}");
            assert!(output.stderr.starts_with(b"gridlut: cannot write to standard output: "));
        }
    }
}

#[test]
fn json_gives_the_board_the_answer_and_its_cells() {
    assert_eq!(
        run(&mut command("gridlut firenet --json"), "2\n.X\nX.\n1 x\n").ok(),
        "{\"board\":\".X/X.\",\"answer\":2,\"cells\":[[1,1],[2,2]]}\n{\"board\":\"X\",\"answer\":0,\"cells\":[]}\n"
    );
    assert_eq!(
        run(&mut command("gridlut fridge --json"), "-+--\n++++\n-+--\n-+--\n").ok(),
        "{\"board\":\"-+--/++++/-+--/-+--\",\"answer\":1,\"cells\":[[2,2]]}\n"
    );
}

#[test]
fn json_is_right_for_every_input() {
    let line = |board: String, cells: gridlut::Cells| {
        let list: Vec<[u8; 2]> = cells.iter().map(|(row, column)| [row + 1, column + 1]).collect();
        format!(r#"{{"board":"{board}","answer":{},"cells":{list:?}}}"#, cells.len())
            .replace(' ', "")
    };
    let json = |puzzle| {
        let input = every_input(puzzle).0.replace('/', "\n");
        run(&mut command(&format!("gridlut {puzzle} --json")), input).ok()
    };
    let boards = firenet::Board::all().map(|it| line(it.to_string(), firenet::placement(it)));
    assert!(boards.eq(json("firenet").lines()));
    let states = fridge::State::all().map(|it| line(it.to_string(), fridge::switches(it)));
    assert!(states.eq(json("fridge").lines()));
}

#[test]
fn explain_shows_the_door_after_each_switch() {
    assert_eq!(
        run(&mut command("gridlut fridge --explain"), "---- ++-- ++-- ++--").ok(),
        "The door opens in 2 switches (O), in any order.

  state       counts      switches
  - - - -     3 3 0 0     O O . .
  + + - -     4 4 2 2     . . . .
  + + - -     4 4 2 2     . . . .
  + + - -     4 4 2 2     . . . .

Each count is of the closed handles in that handle's row and column, itself counted once.
The odd counts are the switches.

  after 1 1   after 1 2
  + + + +     - - - -
  - + - -     - - - -
  - + - -     - - - -
  - + - -     - - - -

No fewer will do: a switch flips 7 of the handles in its own count, and 2 or 4 of those in any
other. So only its own switch can make an odd count even, and the open door has none that is odd.
"
    );
}

#[test]
fn explain_names_runs_of_rows_and_of_columns() {
    let proof = run(&mut command("gridlut firenet --explain"), "3 ... .XX .XX").ok();
    assert!(proof.ends_with("  a  row 1, columns 1-3\n  b  column 1, rows 1-3\n"), "{proof}");
    let proof = run(&mut command("gridlut firenet --explain"), "1 X").ok();
    assert!(proof.starts_with("No blockhouse fits"));
}
