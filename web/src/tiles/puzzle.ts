/** What is on the board, and the ways to get from one puzzle to the next. */

import { readable } from "../ui/fault";
import { isLabelled, numbered, position, readGoal, scramble } from "./engine/instant";
import type { Metric, Position, Question } from "./engine/types";

export const DEFAULT_GOAL = "blank-last";

export const NAMED_GOALS = [
  [DEFAULT_GOAL, "Blank last"],
  ["blank-first", "Blank first"],
  ["snail", "Snail"],
] as const;

/** The moves made on a puzzle are kept under this very object. */
export interface TilePuzzle extends Question {
  /** Whether the page made the board, so that nothing is lost if it makes another. */
  isDealt?: boolean;
  /** The puzzle in which two tiles were swapped to make this one. */
  beforeSwap?: TilePuzzle;
  /** The address of the player's own pieces, in the order of their numbers. */
  pieces?: string;
}

export function sizeOf({ width, height }: Pick<Position, "width" | "height">): string {
  return `${width}x${height}`;
}

export function rowsOf<Cell>(cells: Cell[], width: number): Cell[][] {
  return Array.from({ length: cells.length / width }, (_, row) =>
    cells.slice(row * width, (row + 1) * width),
  );
}

export function textOf(labels: (string | number)[], width: number): string {
  return rowsOf(labels, width)
    .map((row) => row.join(" "))
    .join("/");
}

/** As in "Row 2, column 3". */
export function placeOf(cell: number, width: number): string {
  return `Row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
}

export function isNamed(goal: string): boolean {
  return NAMED_GOALS.some(([name]) => name === goal);
}

/** Whether it has no labels, alike tiles or free cells. */
export function isOrdinary({ board, goal }: Question): boolean {
  return !isLabelled(board) && !goal.includes("?");
}

export function dealt(size: string, goal: string, metric: Metric, steps?: number): TilePuzzle {
  return { board: scramble(size, goal, { steps }), goal, metric, isDealt: true };
}

export function firstPuzzle(): TilePuzzle {
  return dealt("4x4", DEFAULT_GOAL, "single");
}

export function scrambled({ board, goal, metric, pieces }: TilePuzzle, size: string): TilePuzzle {
  return { board: scramble(size, goal, { like: board }), goal, metric, pieces, isDealt: true };
}

/** The board on show, for another goal. Only a board of the user's own may be left unplayable. */
export function aimedAt(puzzle: TilePuzzle, shown: Position, goal: string): TilePuzzle {
  const { metric, pieces, isDealt } = puzzle;
  const hasTiles = readable(() => readGoal(goal, shown.board)) !== undefined;
  const aimed = hasTiles
    ? { board: shown.board, goal, metric, pieces, isDealt }
    : { board: numbered(shown.board, goal), goal, metric, isDealt };
  const needsDealing = aimed.isDealt && position(aimed, "").whyUnsolvable;
  return needsDealing ? scrambled(aimed, sizeOf(shown)) : aimed;
}

/** The puzzle as it was before any swap. */
export function unswapped(puzzle: TilePuzzle): TilePuzzle {
  while (puzzle.beforeSwap) puzzle = puzzle.beforeSwap;
  return puzzle;
}
