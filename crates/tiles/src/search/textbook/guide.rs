//! Which estimator a heuristic's name stands for.

use super::heuristic::{
    Estimator, LinearConflict, LoosePatterns, Manhattan, Misplaced, Patterns, Pushes, Relabellings,
    Tables, Transport,
};
use crate::request::Stop;
use crate::search::Task;
use crate::{Heuristic, Metric};

/// Work that can be done with any estimator. A closure can't be generic, so this stands for one.
pub(crate) trait Job {
    type Output;

    fn run(self, task: Task, estimator: &impl Estimator) -> Self::Output;
}

/// Runs `job` with `heuristic`. Fails if its tables can't be had.
pub(crate) fn with_estimator<J: Job>(
    task: Task,
    heuristic: Heuristic,
    tables: Tables,
    job: J,
) -> Result<J::Output, Stop> {
    use {
        Heuristic as H,
        Metric::{Multi, Single},
    };
    Ok(match (heuristic, task.goal.loose(), task.options.metric) {
        (H::Misplaced, ..) => job.run(task, &Misplaced(task.goal)),
        (H::Manhattan, None, _) => job.run(task, &Manhattan::new(task.goal)),
        (H::Manhattan, Some(goal), metric) => {
            job.run(task, &Transport::new(goal, metric).without_conflicts())
        }
        (H::Patterns, None, Single) => job.run(task, &Patterns::new(task, tables)?),
        (H::Patterns, None, Multi) => job.run(task, &Relabellings::new(task, tables)?),
        (H::Patterns, Some(goal), Single) => {
            job.run(task, &LoosePatterns::<false>::new(task, goal, tables)?)
        }
        (H::Patterns, Some(goal), Multi) => {
            job.run(task, &LoosePatterns::<true>::new(task, goal, tables)?)
        }
        _ => without_tables(task, job),
    })
}

/// Runs `job` with the best heuristic that needs no table.
pub(crate) fn without_tables<J: Job>(task: Task, job: J) -> J::Output {
    match (task.goal.loose(), task.options.metric) {
        (Some(goal), metric) => job.run(task, &Transport::new(goal, metric)),
        (None, Metric::Single) => job.run(task, &LinearConflict::new(task.goal)),
        (None, Metric::Multi) => job.run(task, &Pushes::new(task.goal)),
    }
}
