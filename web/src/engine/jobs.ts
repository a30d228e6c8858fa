/** The calls that may take long, and so run in the worker. */

import * as wasm from "../../generated/parlour_wasm";
import { handText, randomSeed } from "./instant";
import type {
  BoardSolution,
  Difficulty,
  Effort,
  Hand,
  HandSolution,
  Progress,
  Rules,
  TilePuzzle,
} from "./types";

export const jobs = {
  solveBoard(job: TilePuzzle & { effort: Effort; seconds?: number }): BoardSolution {
    return JSON.parse(
      wasm.solveBoard(job.board, job.goal, job.effort, job.seconds),
    ) as BoardSolution;
  },
  solveHand(job: { hand: Hand; all?: boolean }): HandSolution {
    return JSON.parse(
      wasm.solveHand(handText(job.hand), job.hand.rules, job.all ?? false),
    ) as HandSolution;
  },
  deal(job: { rules: Rules; difficulty?: Difficulty }): Hand {
    return JSON.parse(wasm.dealHand(job.rules, job.difficulty, randomSeed())) as Hand;
  },
  worksheet(job: { rules: Rules; difficulty?: Difficulty; count: number }): string {
    return wasm.makeWorksheet(job.rules, job.difficulty, job.count, randomSeed());
  },
};

export type JobName = keyof typeof jobs;
export type Input<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type Output<Name extends JobName> = ReturnType<(typeof jobs)[Name]>;

/** The worker's first message is the compiled module, and the rest are these. */
export interface Request {
  name: JobName;
  input: unknown;
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "done"; output: unknown }
  | { kind: "failed"; message: string };
