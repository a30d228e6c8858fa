//! What one turn at a row measured, and how the turns of two builds compare.

use crate::programs::Run;

#[derive(Clone)]
pub struct Sample {
    /// The figures as the report shows them.
    pub text: String,
    /// Named figures for which less is better. The first ranks the turns.
    costs: Vec<(&'static str, f64)>,
}

impl Sample {
    pub fn new(name: &'static str, cost: f64, text: String) -> Self {
        Self { text, costs: vec![(name, cost)] }
    }

    pub fn time(seconds: f64, text: String) -> Self {
        Self::new("time", seconds, text)
    }

    /// The time and the memory of a whole process.
    pub fn process(run: &Run) -> Self {
        Self::time(run.seconds, format!("{:.3} s, {:.0} MB", run.seconds, run.megabytes))
    }

    /// Adds another figure to compare.
    pub fn and(mut self, name: &'static str, cost: f64) -> Self {
        self.costs.push((name, cost));
        self
    }

    pub fn cost(&self) -> f64 {
        self.costs[0].1
    }
}

/// The turn with the middle cost.
pub fn typical(turns: &[Sample]) -> Sample {
    let mut turns = turns.to_vec();
    turns.sort_by(|one, other| one.cost().total_cmp(&other.cost()));
    turns.swap_remove(turns.len() / 2)
}

/// For each cost, the median and the range of ours over theirs. Turns are compared in the pairs in
/// which they ran, so that a change in the machine's speed cancels out.
pub fn ratios(ours: &[Sample], theirs: &[Sample]) -> String {
    let describe = |(at, (name, _)): (usize, &(&str, f64))| {
        let pairs = ours.iter().zip(theirs);
        let ratios: Vec<f64> = pairs.map(|(a, b)| a.costs[at].1 / b.costs[at].1).collect();
        let least = ratios.iter().copied().fold(f64::MAX, f64::min);
        let most = ratios.iter().copied().fold(0.0, f64::max);
        format!("{name} {:.2} ({least:.2} to {most:.2})", median(ratios))
    };
    ours[0].costs.iter().enumerate().map(describe).collect::<Vec<_>>().join("; ")
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_are_compared_in_pairs() {
        let turn = |seconds| Sample::time(seconds, String::new()).and("moves", 90.0);
        let (ours, theirs) = ([1.1, 4.0, 2.7].map(turn), [1.0, 2.0, 3.0].map(turn));
        assert_eq!(ratios(&ours, &theirs), "time 1.10 (0.90 to 2.00); moves 1.00 (1.00 to 1.00)");
        assert_eq!(typical(&ours).cost(), 2.7);
    }
}
