//! Enumerates the fridge by a breadth-first search from the open state.
//!
//! A switch undoes itself, so the switches that lead to a state also lead back from it.

use super::{Stored, store};
use std::collections::VecDeque;

pub fn tables() -> Result<Vec<Stored>, String> {
    let switches = shortest_switches().ok_or("some state of the fridge cannot be opened")?;
    Ok(vec![
        Stored::new("fridge_switches", &store::WORDS, &switches)?,
        Stored::new("fridge_compact", &store::ROWS, &switches)?,
    ])
}

/// The fewest switches for each mask of closed handles.
fn shortest_switches() -> Option<Vec<u16>> {
    let moves: Vec<(u16, usize)> = (0..16)
        .map(|handle| (1 << handle, (0xF << (handle / 4 * 4)) | (0x1111 << (handle % 4))))
        .collect();
    let mut found = vec![None; 1 << 16];
    found[0] = Some(0);
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((closed, switches)) = queue.pop_front() {
        for &(switch, flipped) in &moves {
            let next = closed ^ flipped;
            if found[next].is_none() {
                found[next] = Some(switches | switch);
                queue.push_back((next, switches | switch));
            }
        }
    }
    found.into_iter().collect()
}
