//! Shows the fridge's answer, and teaches the parity rule that gives it.

use super::{ABOUT, Fridge};
use crate::puzzle::picture::{Panel, Part, Tone};
use crate::puzzle::{Case, Explain, Rules, cell};
use crate::text;

const RULE: &str = "
Each count is of the closed handles in that handle's row and column, itself counted once.
The odd counts are the switches.
";
const PROOF: &str = "
No fewer will do: a switch flips 7 of the handles in its own count, and 2 or 4 of those in any
other. So only its own switch can make an odd count even, and the open door has none that is odd.
";

impl Explain for Fridge {
    fn explain(&self, case: Case) -> Vec<Part> {
        let (switches, state) = (self.solve(case), Panel::of("state", &ABOUT.syntax, case));
        if switches.is_empty() {
            return vec![
                Part::Text("The door is open already.\n".into()),
                Part::Panels(vec![state]),
            ];
        }
        let counts = Panel::new("counts", 4, |row, column| {
            let count = case.marked.iter().filter(|&(r, c)| r == row || c == column).count() as u8;
            (char::from(b'0' + count), if count % 2 == 1 { Tone::Good } else { Tone::Plain })
        });
        let chosen = Panel::new("switches", 4, |row, column| {
            if switches.contains(row, column) { ('O', Tone::Good) } else { ('.', Tone::Plain) }
        });
        let mut door = case;
        let after = |(row, column): (u8, u8)| {
            door.marked = self.replay(door, cell(row, column));
            Panel::new(&format!("after {} {}", row + 1, column + 1), 4, |r, c| {
                let tone = if r == row || c == column { Tone::Accent } else { Tone::Plain };
                (ABOUT.syntax.symbol(door, r, c), tone)
            })
        };
        let number = text::count(switches.len(), ABOUT.unit);
        vec![
            Part::Text(format!("The door opens in {number} (O), in any order.\n")),
            Part::Panels(vec![state, counts, chosen]),
            Part::Text(RULE.into()),
            Part::Panels(switches.iter().map(after).collect()),
            Part::Text(PROOF.into()),
        ]
    }
}

#[test]
fn the_odd_counts_are_the_switches_in_every_state() {
    for case in Fridge.cases().into_iter().skip(1) {
        let Part::Panels(panels) = &Fridge.explain(case)[1] else { panic!("no panels") };
        let [counts, switches] = [1, 2].map(|n| panels[n].rows.concat());
        assert!(
            counts
                .iter()
                .zip(switches)
                .all(|(count, switch)| (count.0 as u8 % 2 == 1) == (switch.0 == 'O'))
        );
    }
}
