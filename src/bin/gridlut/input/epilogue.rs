//! What follows the final 0. Prose and sample output do no harm there, but a board would get no answer.

use super::{boards::Boards, title};
use crate::diagnostic::{Diagnostic, Place};
use crate::{error::Error, puzzle::About};

pub struct Epilogue {
    about: &'static About,
    boards: Boards,
    /// The error to report if the board that has begun turns out to be whole.
    error: String,
    /// The warning about the first line after the final 0, for when the input ends with no further
    /// board.
    pub warning: Option<String>,
}

impl Epilogue {
    pub fn new(about: &'static About) -> Self {
        Self { about, boards: Boards::new(about), error: String::new(), warning: None }
    }

    /// Reads `text`, a piece of the line at `place`. The text is not blank.
    pub fn read(&mut self, text: &str, place: &Place) -> Result<(), Error> {
        let ignored = "warning: the input goes on after its final 0, and the rest is ignored";
        self.warning.get_or_insert_with(|| place.note(&Diagnostic::new(text, ignored)));
        // A number of the sample output may have looked like a size, so a line gets a second try.
        let goes_on = self.boards.partial.is_some() && self.takes(text);
        if !goes_on && self.boards.completed.is_empty() {
            self.takes(text);
            if self.boards.partial.is_some() || !self.boards.completed.is_empty() {
                let cause =
                    format!("a {} follows the final 0, and would get no answer", self.about.noun);
                let fault = Diagnostic::new(text, cause).remedy("remove each 0 but the last");
                self.error = place.error(&fault);
            }
        }
        if self.boards.completed.is_empty() {
            Ok(())
        } else {
            Err(Error::Input(self.error.clone()))
        }
    }

    /// Reads `text`, and says whether it is all sizes and rows. If it is not, the board that has
    /// begun is given up.
    fn takes(&mut self, mut text: &str) -> bool {
        let is_prose = title::has_a_word(text);
        loop {
            match self.boards.read(text) {
                Ok(Some(after_a_zero)) => text = after_a_zero,
                Ok(None) => return true,
                Err(_) => break,
            }
        }
        self.boards.partial = None;
        // An item of a list, such as `1. Read the map`, starts as the smallest board does.
        self.boards.completed.retain(|case| case.size > 1 || !is_prose);
        false
    }
}
