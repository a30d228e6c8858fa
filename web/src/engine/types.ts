/** The shapes of what crates/wasm takes and gives. */

/** A board and its goal, as the text that the library reads. */
export interface TilePuzzle {
  board: string;
  goal: string;
}

export interface Position {
  board: string;
  width: number;
  height: number;
  /** Row by row, with 0 for the blank. */
  tiles: number[];
  goal: number[];
  legalMoves: string;
  solved: boolean;
  whyUnsolvable?: string;
}

export type Effort = "auto" | "fast" | "optimal";

export interface Route {
  moves: string;
  optimal: boolean;
  lower_bound: number;
}

export type BoardSolution =
  ({ status: "solved" } & Route) | { status: "unsolvable" | "limit"; note: string };

export type Rules = "24" | "countdown" | "krypto";
export type Difficulty = "easy" | "medium" | "hard" | "expert";

export interface Hand {
  numbers: string[];
  target: string;
  rules: Rules;
}

export interface Step {
  operands: [string, string];
  operator: string;
  result: string;
  left: string[];
}

export interface HandSolution {
  status: "solved" | "unsolvable" | "limit";
  /** It makes the target, or else `closest`. */
  expression?: string;
  closest?: string;
  steps: Step[];
  solutions?: string[];
  limit?: "time" | "memory";
}

export interface Progress {
  table?: string;
  fraction?: number;
  lowerBound?: number;
  length?: number;
}
