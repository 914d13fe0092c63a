//! The branches of C's `#if` whose conditions are open, so that their code may be compiled or not.

use super::super::is_among;
use crate::tokens::{Language, Tokens, conditions};

/// The code from one conditional directive to the next of its group.
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    /// The `#if`, `#elif` or `#else` that starts the branch.
    pub directive: &'a str,
    /// The memory address at which the branch's text ends.
    end: usize,
}

#[derive(Default)]
pub struct Branches<'a> {
    all: Vec<Branch<'a>>,
    /// The memory address of each conditional directive, with the position in `all` of the
    /// innermost branch after it.
    changes: Vec<(usize, Option<usize>)>,
}

fn address(token: &str) -> usize {
    token.as_ptr().addr()
}

impl Branch<'_> {
    /// Whether `token`, which is a slice of the file, lies in this branch.
    pub fn contains(self, token: &str) -> bool {
        (address(self.directive)..self.end).contains(&address(token))
    }
}

impl<'a> Branches<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut branches = Self::default();
        let mut tokens = Tokens::new(Language::C, if text.contains("endif") { text } else { "" });
        // The depth of each open branch's group, and the branch's place in `all`.
        let mut open: Vec<(u32, usize)> = Vec::new();
        while let Some(directive) = tokens.find(|token| token.starts_with('#')) {
            let (keyword, depth) = (conditions::parts(directive).0, tokens.conditions.depth);
            let starts_a_branch = is_among("if ifdef ifndef elif elifdef elifndef else", keyword);
            if !starts_a_branch && keyword != "endif" {
                continue;
            }
            let first_closed = if starts_a_branch { depth } else { depth + 1 };
            let still_open = open.partition_point(|&(group, _)| group < first_closed);
            for (_, closed) in open.drain(still_open..) {
                branches.all[closed].end = address(directive);
            }
            if starts_a_branch {
                open.push((depth, branches.all.len()));
                branches.all.push(Branch { directive, end: usize::MAX });
            }
            branches.changes.push((address(directive), open.last().map(|&(_, place)| place)));
        }
        branches
    }

    /// The innermost branch in which `token` lies.
    pub fn around(&self, token: &str) -> Option<Branch<'a>> {
        let before = self.changes.partition_point(|&(at, _)| at <= address(token));
        Some(self.all[self.changes[..before].last()?.1?])
    }
}
