/** The calls that may take long, and so run in the worker. */

import * as wasm from "../../../generated/tiles";
import type { BoardSolution, Effort, Explanation, Heuristic, Question, Review } from "./types";

function explain({ board, goal }: Question, heuristic: Heuristic, steps: number): Explanation {
  return JSON.parse(wasm.explain(board, goal, heuristic, steps)) as Explanation;
}

export const jobs = {
  solve(job: Question & { effort: Effort; seconds?: number }): BoardSolution {
    const { board, goal, metric, effort, seconds } = job;
    return JSON.parse(wasm.solveBoard(board, goal, metric, effort, seconds)) as BoardSolution;
  },
  review({ board, goal, metric, moves }: Question & { moves: string }): Review {
    return JSON.parse(wasm.review(board, goal, metric, moves)) as Review;
  },
  explain(job: Question & { heuristic: Heuristic; steps: number }): Explanation {
    return explain(job, job.heuristic, job.steps);
  },
  race(job: Question & { heuristics: Heuristic[] }): Explanation[] {
    return job.heuristics.map((heuristic) => explain(job, heuristic, 0));
  },
};
