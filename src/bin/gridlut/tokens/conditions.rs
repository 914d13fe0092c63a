//! Follows C's `#if` as far as its conditions are constants, so that dead code is not read.

use super::{Language, Tokens};

/// The groups of `#if` that are open.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    /// A bit for each open group, with the innermost lowest. A bit is set if the group's current
    /// branch is sure to be taken.
    sure: u64,
    /// The number of open groups.
    pub depth: u32,
}

/// What a directive means for the tokens.
pub enum Effect {
    /// The directive may matter, so the grammar sees it.
    Shown,
    /// The directive decides nothing that is still open.
    Hidden,
    /// The branch that the directive starts is dead code.
    SkipsABranch,
    /// All that is left of the directive's group is dead code.
    SkipsTheGroup,
}

impl Conditions {
    pub fn follow(&mut self, directive: &str) -> Effect {
        let (keyword, condition) = parts(directive);
        let is_sure = self.sure & 1 == 1;
        match (keyword, constant(condition)) {
            ("if", Some(false)) => {
                self.open(true);
                Effect::SkipsABranch
            }
            ("if", Some(true)) => {
                self.open(true);
                Effect::Hidden
            }
            ("if" | "ifdef" | "ifndef", _) => {
                self.open(false);
                Effect::Shown
            }
            ("else" | "elif" | "elifdef" | "elifndef", _) if is_sure => Effect::SkipsTheGroup,
            ("elif", Some(false)) => Effect::SkipsABranch,
            ("endif", _) => {
                *self = Self { sure: self.sure >> 1, depth: self.depth.saturating_sub(1) };
                if is_sure { Effect::Hidden } else { Effect::Shown }
            }
            // `cc -E` leaves such marks as `# 3 "t.c"`.
            _ if keyword == "line" || keyword.starts_with(char::is_numeric) => Effect::Hidden,
            _ => Effect::Shown,
        }
    }

    fn open(&mut self, is_sure: bool) {
        *self = Self { sure: (self.sure << 1) | u64::from(is_sure), depth: self.depth + 1 };
    }

    /// The effect of the directive that ends a dead branch.
    pub fn resume(&mut self, directive: &str) -> Effect {
        let (keyword, condition) = parts(directive);
        let is_sure = self.sure & 1 == 1;
        match (keyword, constant(condition)) {
            ("endif", _) => self.follow(directive),
            ("elif", Some(false)) => Effect::SkipsABranch,
            ("else", _) | ("elif", Some(true)) if is_sure => Effect::Hidden,
            _ => {
                self.sure &= !1;
                Effect::Shown
            }
        }
    }
}

/// A directive's keyword, and what follows that.
pub fn parts(directive: &str) -> (&str, &str) {
    let text = directive[1..].trim_start();
    text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()))
}

fn constant(condition: &str) -> Option<bool> {
    if condition.contains('#') {
        return None;
    }
    let tokens: Vec<&str> = Tokens::new(Language::C, condition).collect();
    match tokens[..] {
        ["0" | "false"] | ["(", "0" | "false", ")"] => Some(false),
        ["1" | "true"] | ["(", "1" | "true", ")"] => Some(true),
        ["0", "&", "&", ..] if !condition.contains(['|', '?']) => Some(false),
        _ => None,
    }
}
