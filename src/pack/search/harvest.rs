//! Turns the choices that the search has found into whole layouts.
//!
//! Scores know only a few aims. This keeps every layout that no other beats, which costs more, so it
//! follows only the choices that are best for some aim, and at the top their runners-up too.

use super::TOP;
use super::scores::{Aim, Scores};
use super::{Solutions, front::ParetoFront, node::Node};
use crate::pack::cost_model::CostModel;
use crate::pack::{layout::Method, tuning::FOLLOWED_AT_THE_TOP};
use alloc::{vec, vec::Vec};

pub fn layouts(nodes: &[Node], model: &CostModel) -> ParetoFront {
    let mut fronts = vec![None; nodes.len()];
    gather(TOP, nodes, model, &mut fronts);
    fronts.swap_remove(TOP).unwrap_or_else(ParetoFront::none)
}

fn gather(id: usize, nodes: &[Node], model: &CostModel, fronts: &mut [Option<ParetoFront>]) {
    if fronts[id].is_some() {
        return;
    }
    // Steps may lead back to this table, and then its tries must serve as its layouts.
    let mut front: ParetoFront = nodes[id].trie.solutions(model);
    fronts[id] = Some(front.clone());
    for n in worth_following(id, nodes) {
        let choice = &nodes[id].choices[n];
        choice.parts.iter().for_each(|&part| gather(part, nodes, model, fronts));
        let parts: Vec<&ParetoFront> =
            choice.parts.iter().filter_map(|&part| fronts[part].as_ref()).collect();
        front.add(choice.code, || Method::Step(choice.step.clone()), &parts);
    }
    fronts[id] = Some(front);
}

fn worth_following(id: usize, nodes: &[Node]) -> Vec<usize> {
    let Node { choices, best, .. } = &nodes[id];
    let scores: Vec<Scores> = choices.iter().map(|choice| choice.scores(nodes)).collect();
    let mut followed = Vec::new();
    for aim in Aim::all() {
        let mut ranked: Vec<usize> =
            (0..choices.len()).filter(|&n| scores[n].at(aim) < Scores::NEVER).collect();
        ranked.sort_by_key(|&n| scores[n].at(aim));
        match id {
            TOP => followed.extend(ranked.into_iter().take(FOLLOWED_AT_THE_TOP)),
            _ => followed.extend(ranked.first().filter(|&&n| scores[n].at(aim) <= best.at(aim))),
        }
    }
    // Of two that cost the same, the front keeps the first.
    followed.sort_unstable_by_key(|&n| (choices[n].error, n));
    followed.dedup();
    followed
}
