/** The calls that may take long, and so run in the worker. */

import * as wasm from "../../../generated/numbers";
import { randomSeed } from "../../engine/seed";
import { asked } from "./instant";
import type { Difficulty, Game, Hand, HandSolution, Hint, Judgement } from "./types";

/** A sheet shows its seed, for a teacher to type. */
const SHORT_SEEDS = 1e6;

export const jobs = {
  solve({ hand, all }: { hand: Hand; all: boolean }): HandSolution {
    return JSON.parse(wasm.solveHand(...asked(hand), all)) as HandSolution;
  },
  solveTargets({ numbers, rules, allow, targets }: Hand): HandSolution[] {
    const json = wasm.solveTargets(numbers.join(" "), rules, allow, targets!);
    return JSON.parse(json) as HandSolution[];
  },
  hint({ hand, left }: { hand: Hand; left?: string[] }): Hint {
    return JSON.parse(wasm.hint(...asked(hand), left?.join(" "))) as Hint;
  },
  judge({ hand, answer }: { hand: Hand; answer: string }): Judgement {
    return JSON.parse(wasm.judgeWorking(...asked(hand), answer)) as Judgement;
  },
  deal({ rules, allow, difficulty }: Game & { difficulty?: Difficulty }): Hand {
    return JSON.parse(wasm.dealHand(rules, allow, difficulty, randomSeed())) as Hand;
  },
  worksheet(job: { like: Hand; difficulty?: Difficulty; count: number }): string {
    const { numbers, rules, allow, targets } = job.like;
    return targets
      ? wasm.makeChallenge(numbers.join(" "), rules, allow, targets)
      : wasm.makeWorksheet(rules, allow, job.difficulty, job.count, randomSeed(SHORT_SEEDS));
  },
};
