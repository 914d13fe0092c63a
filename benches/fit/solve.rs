//! Least squares with no negative cost, by changing one cost at a time.

/// The weight of an estimate that is too low, which could break a limit on bytes.
const UNDER: f64 = 3.0;
/// A relative error beyond this counts for less, so that one odd look-up cannot bend every cost.
const OUTLIER: f64 = 0.1;

fn estimate(row: &[f64], costs: &[f64]) -> f64 {
    row.iter().zip(costs).map(|(times, cost)| times * cost).sum()
}

/// Each row has the counts of one look-up. An error is taken relative to what was measured plus `small`.
pub fn costs(rows: &[Vec<f64>], measured: &[f64], small: f64) -> Vec<f64> {
    let mut costs = vec![0.0; rows[0].len()];
    let mut misses = measured.to_vec();
    for _ in 0..3000 {
        for (item, cost) in costs.iter_mut().enumerate() {
            // A slight pull toward nothing shares a cost evenly among items that always go together.
            let (mut pull, mut stiffness) = (-0.01 * *cost / small.powi(2), 0.01 / small.powi(2));
            for ((row, &miss), measured) in
                rows.iter().zip(&misses).zip(measured).filter(|((row, _), _)| row[item] > 0.0)
            {
                let scale = measured + small;
                let weight = if miss > 0.0 { UNDER } else { 1.0 }
                    / scale.powi(2)
                    / (miss.abs() / scale / OUTLIER).max(1.0);
                pull += weight * row[item] * miss;
                stiffness += weight * row[item].powi(2);
            }
            let change = (0.8 * pull / stiffness).max(-*cost);
            *cost += change;
            misses.iter_mut().zip(rows).for_each(|(miss, row)| *miss -= change * row[item]);
        }
    }
    costs
}

pub fn accuracy(rows: &[Vec<f64>], measured: &[f64], costs: &[f64]) -> String {
    let mut ratios: Vec<f64> = rows
        .iter()
        .zip(measured)
        .map(|(row, it)| estimate(row, costs).max(1.0) / it.max(1.0))
        .collect();
    ratios.sort_by(f64::total_cmp);
    let [low, median, high] = [5, 50, 95].map(|percent| ratios[ratios.len() * percent / 100]);
    format!(
        "nine estimates in ten are {low:.2} to {high:.2} times the truth, with a median of {median:.2}"
    )
}
