//! A Fire Net solver that judges accept and that is wrong.
//!
//! It keeps taking the free cell that sees the fewest open cells. To see it caught:
//!
//! ```text
//! gridlut verify firenet examples/greedy.rs
//! ```

use std::{error::Error, io};

type Cell = (usize, usize);

fn greedy(rows: &[&str]) -> usize {
    let is_open = |(row, column): Cell| rows[row].as_bytes().get(column) == Some(&b'.');
    let sees = |a: Cell, b: Cell| {
        let ((top, left), (bottom, right)) = (a.min(b), a.max(b));
        (top == bottom && (left..=right).all(|column| is_open((top, column))))
            || (left == right && (top..=bottom).all(|row| is_open((row, left))))
    };
    let cells = (0..rows.len()).flat_map(|row| (0..rows.len()).map(move |column| (row, column)));
    let open: Vec<Cell> = cells.filter(|&cell| is_open(cell)).collect();

    // The sort is stable, so ties stay in reading order.
    let mut candidates = open.clone();
    candidates.sort_by_cached_key(|&cell| open.iter().filter(|&&other| sees(cell, other)).count());
    let mut placed: Vec<Cell> = Vec::new();
    for cell in candidates {
        if !placed.iter().any(|&blockhouse| sees(blockhouse, cell)) {
            placed.push(cell);
        }
    }
    placed.len()
}

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_whitespace();
    while let size @ 1.. = tokens.next().unwrap_or("0").parse()? {
        let rows: Vec<&str> = tokens.by_ref().take(size).collect();
        println!("{}", greedy(&rows));
    }
    Ok(())
}
