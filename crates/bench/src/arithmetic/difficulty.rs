//! Refits the difficulty model to players' times, and cross-validates it.

use anyhow::{Context, Result};
use parlour_numbers::fitting::{Features, Model, routes};
use parlour_numbers::{Hand, Options};

use crate::bench::Bench;

const FOLDS: usize = 10;
const FEATURES: usize = Model::FITTED.weights.len();
const PARAMETERS: usize = 2 + FEATURES;

/// A number for the intercept, the power and each weight.
type Parameters = [f64; PARAMETERS];

struct Sample {
    routes: Vec<Features>,
    seconds: f64,
}

impl Sample {
    fn ease(&self, model: &Model) -> f64 {
        self.routes.iter().map(|route| model.ease(route)).sum()
    }

    /// How the logarithm of the predicted thinking time changes with each parameter.
    fn slopes(&self, model: &Model) -> Parameters {
        let ease = self.ease(model);
        let mut slopes = [0.0; PARAMETERS];
        (slopes[0], slopes[1]) = (1.0, -ease.ln());
        for route in &self.routes {
            let share = model.power * model.ease(route) / ease;
            slopes[2..]
                .iter_mut()
                .zip(route)
                .for_each(|(slope, feature)| *slope += share * feature);
        }
        slopes
    }

    fn predicted(&self, model: &Model) -> f64 {
        model.seconds(self.ease(model))
    }
}

pub fn run(bench: &Bench) -> Result<()> {
    let mut samples = Vec::new();
    for line in bench.read("24_human_times.csv")?.lines().skip(1) {
        let mut cells = line.split(',').skip(1);
        let hand: Hand = cells.next().context("a row has no hand")?.parse()?;
        let seconds = cells.next().context("a row has no time")?.parse()?;
        samples.push(Sample { routes: routes(&hand, &Options::default())?, seconds });
    }
    let fitted_without = |fold| {
        fit(samples
            .iter()
            .enumerate()
            .filter(|(row, _)| row % FOLDS != fold)
            .map(|(_, sample)| sample))
    };
    let models: Vec<Model> = (0..FOLDS).map(fitted_without).collect();
    let correlation = |model_for: &dyn Fn(usize) -> Model| {
        let predicted =
            samples.iter().enumerate().map(|(row, sample)| sample.predicted(&model_for(row)));
        rank_correlation(
            &predicted.collect::<Vec<_>>(),
            &samples.iter().map(|sample| sample.seconds).collect::<Vec<_>>(),
        )
    };
    let held_out = correlation(&|row| models[row % FOLDS]);
    let measured = format!(
        "{held_out:.3}, {FOLDS}-fold cross-validated on {} hands; {:.3} with the weights in use",
        samples.len(),
        correlation(&|_| Model::FITTED)
    );
    bench.report("Rank correlation of difficulty with players' times", &measured);

    let refitted = fit(samples.iter());
    let drift = parameters(&refitted).zip(parameters(&Model::FITTED)).map(|(a, b)| (a - b).abs());
    let drift = drift.fold(0.0, f64::max);
    let measured = format!("`{refitted:.2?}`, within {drift:.3} of the weights in use");
    bench.report("The difficulty model, refitted", &measured);
    Ok(())
}

fn parameters(model: &Model) -> impl Iterator<Item = f64> {
    [model.intercept, model.power].into_iter().chain(model.weights)
}

/// Least squares on the logarithm of the thinking time, by damped Gauss-Newton steps. It starts
/// from no knowledge of the weights in use, which have seen the held-out hands.
fn fit<'a>(samples: impl Iterator<Item = &'a Sample> + Clone) -> Model {
    const STEPS: usize = 150;
    const DAMPING: f64 = 3.0;
    let mut model = Model { intercept: 0.0, power: 0.5, weights: [0.0; FEATURES] };
    for _ in 0..STEPS {
        let (mut curvature, mut descent) = ([[0.0; PARAMETERS]; PARAMETERS], [0.0; PARAMETERS]);
        for sample in samples.clone() {
            let thinking = |seconds: f64| (seconds - Model::BASE_SECONDS).ln();
            let error = thinking(sample.seconds) - thinking(sample.predicted(&model));
            let slopes = sample.slopes(&model);
            for (row, slope) in slopes.iter().enumerate() {
                descent[row] += slope * error;
                curvature[row]
                    .iter_mut()
                    .zip(slopes)
                    .for_each(|(sum, other)| *sum += slope * other);
            }
        }
        (0..PARAMETERS).for_each(|row| curvature[row][row] += DAMPING);
        let parameters =
            [&mut model.intercept, &mut model.power].into_iter().chain(&mut model.weights);
        parameters
            .zip(solve(&curvature, &descent))
            .for_each(|(parameter, step)| *parameter += step / 2.0);
    }
    model
}

/// Solves a positive definite system by Gauss-Seidel sweeps.
fn solve(matrix: &[Parameters; PARAMETERS], goal: &Parameters) -> Parameters {
    let mut solution = [0.0; PARAMETERS];
    for row in (0..PARAMETERS).cycle().take(2000 * PARAMETERS) {
        solution[row] += (goal[row] - dot(&matrix[row], &solution)) / matrix[row][row];
    }
    solution
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// Spearman's correlation, with ties sharing the mean of their ranks.
fn rank_correlation(first: &[f64], second: &[f64]) -> f64 {
    let centred_ranks = |values: &[f64]| -> Vec<f64> {
        let count =
            |keep: &dyn Fn(f64) -> bool| values.iter().filter(|&&other| keep(other)).count() as f64;
        values
            .iter()
            .map(|&value| count(&|other| other < value) - count(&|other| other > value))
            .collect()
    };

    let (first, second) = (centred_ranks(first), centred_ranks(second));
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}
