//! `gridlut gen --hard`, against wrong solvers that share no code with it.

use crate::support::{Dir, command, random::Random, run};
use crate::verify::SOLVER;
use gridlut::{Cells, firenet, firenet::Board, fridge};
use std::collections::BTreeSet;
use std::sync::LazyLock;

type Cell = (u8, u8);

static INPUT: LazyLock<String> =
    LazyLock::new(|| run(&mut command("gridlut gen firenet --hard"), "").ok());

fn parsed<T: std::str::FromStr<Err: std::fmt::Debug>>(puzzle: &str, input: &str) -> Vec<T> {
    let json = run(&mut command(&format!("gridlut {puzzle} --json")), input).ok();
    json.lines().map(|line| line.split('"').nth(3).unwrap().parse().unwrap()).collect()
}

fn is_open(board: Board, (row, column): Cell) -> bool {
    row.max(column) < board.size() && !board.walls().contains(row, column)
}

fn sees(board: Board, a: Cell, b: Cell) -> bool {
    let rows = a.0.min(b.0)..=a.0.max(b.0);
    let mut between = rows.flat_map(|row| (a.1.min(b.1)..=a.1.max(b.1)).map(move |it| (row, it)));
    (a.0 == b.0 || a.1 == b.1) && between.all(|cell| is_open(board, cell))
}

/// Takes the cells by `rank`, and ties in `order`.
fn greedy(board: Board, order: &[Cell], rank: impl Fn(Cell) -> usize) -> u8 {
    let mut cells: Vec<Cell> = order.iter().copied().filter(|&it| is_open(board, it)).collect();
    cells.sort_by_cached_key(|&cell| rank(cell));
    let mut built = Vec::new();
    for cell in cells {
        if !built.iter().any(|&other| sees(board, cell, other)) {
            built.push(cell);
        }
    }
    built.len() as u8
}

#[test]
fn greedy_methods_fail_whatever_their_order() {
    let boards: Vec<Board> = parsed("firenet", &INPUT);
    let (mut order, mut random) = (Vec::from_iter((0..16).map(|n| (n / 4, n % 4))), Random(7));
    for _ in 0..500 {
        let seen = |board, cell| order.iter().filter(|&&other| sees(board, cell, other)).count();
        let open_beside = |board, (row, column): Cell| {
            let is_beside = |it: &Cell| it.0.abs_diff(row) + it.1.abs_diff(column) == 1;
            order.iter().filter(|&it| is_beside(it) && is_open(board, *it)).count()
        };
        let ranks: [&dyn Fn(Board, Cell) -> usize; 3] = [&|_, _| 0, &seen, &open_beside];
        for rank in ranks {
            let is_wrong = |&it: &Board| {
                greedy(it, &order, |cell| rank(it, cell)) < firenet::max_blockhouses(it)
            };
            assert!(boards.iter().any(is_wrong), "{order:?}");
        }
        (1..16).for_each(|n| order.swap(n, random.below(n + 1)));
    }
}

#[test]
fn the_boards_are_few_and_hold_the_extremes_of_each_size() {
    let boards: Vec<Board> = parsed("firenet", &INPUT);
    assert!(boards.len() <= 100 && BTreeSet::from_iter(&boards).len() == boards.len());
    let kind = |board: Board| (board.size(), firenet::max_blockhouses(board));
    let kinds = BTreeSet::from_iter(boards.iter().copied().map(kind));
    assert_eq!(kinds, Board::all().map(kind).collect());
    assert_eq!(boards.iter().filter(|board| board.walls().is_empty()).count(), 4);
}

#[test]
fn each_corner_is_the_one_open_cell_of_some_board() {
    let boards: Vec<Board> = parsed("firenet", &INPUT);
    for last in 1..4 {
        for corner in [(0, 0), (0, last), (last, 0), (last, last)] {
            let is_it = |it: &Board| it.size() == last + 1 && it.open().iter().eq([corner]);
            assert!(boards.iter().any(is_it), "{corner:?}");
        }
    }
}

#[test]
fn state_that_is_not_reset_shows() {
    let solve = |fault| run(&mut command(&format!("{} firenet {fault}", *SOLVER)), &*INPUT).ok();
    assert_eq!(solve(""), run(&mut command("gridlut firenet"), &*INPUT).ok());
    assert!(solve("stale") != solve("") && solve("corner") != solve(""));
}

#[test]
fn the_states_need_every_depth_and_each_handle_alone_at_the_ends() {
    let states: Vec<fridge::State> =
        parsed("fridge", &Dir::new().run("gridlut gen fridge --hard").ok());
    let answers: Vec<Cells> = states.iter().map(|&state| fridge::switches(state)).collect();
    assert!(answers.len() <= 20);
    assert_eq!(BTreeSet::from_iter(answers.iter().map(|it| it.len())), (1..=16).collect());
    assert!([1, 1 << 15].iter().all(|&bits| answers.contains(&Cells::from_bits(bits))));
    assert_eq!(Dir::new().run("gridlut gen fridge --hard --sample 3").code, Some(2));
}
