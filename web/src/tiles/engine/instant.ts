/** The calls that need no search, and so run on the page's own thread. Bad input throws. */

import * as wasm from "../../../generated/tiles";
import { randomSeed } from "../../engine/seed";
import type { Position, Push, Question } from "./types";

export {
  isLabelled,
  marksRows,
  movesToPush,
  numbered,
  partOfGoal,
  readBoard,
  readGoal,
  swapTiles,
} from "../../../generated/tiles";

export function position({ board, goal, metric }: Question, moves: string): Position {
  return JSON.parse(wasm.position(board, goal, metric, moves)) as Position;
}

export function pushes({ board, metric }: Question, before: string, moves: string): Push[] {
  return JSON.parse(wasm.pushes(board, metric, before, moves)) as Push[];
}

/** A solvable board: with the tiles of `like`, or at most `steps` from the goal. */
export function scramble(
  size: string,
  goal: string,
  { like, steps }: { like?: string; steps?: number } = {},
): string {
  return wasm.scramble(size, goal, like, steps, randomSeed());
}
