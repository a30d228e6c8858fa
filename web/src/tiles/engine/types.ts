/** The shapes of what the tiles' module takes and gives. */

export type Metric = "single" | "multi";

/** A board and its goal, as the text that the library reads. */
export interface Question {
  board: string;
  goal: string;
  metric: Metric;
}

export interface Position {
  board: string;
  width: number;
  height: number;
  /** By cell: which tile is there, with 0 for the blank, and what it shows. */
  tiles: number[];
  labels: string[];
  /** By cell: the label that must end there, or `?`. */
  goal: string[];
  /** The same, with the other tiles in place of each `?`. */
  wholeGoal: string[];
  /** The moves so far, as the metric counts them. */
  length: number;
  legalMoves: string;
  solved: boolean;
  whyUnsolvable?: string;
}

/** One move, and the tile that a finger would make it with. */
export interface Push {
  letters: string;
  tile: number;
  label: string;
  direction: "up" | "down" | "left" | "right";
}

export type Effort = "auto" | "fast" | "optimal";

export interface Found {
  moves: string;
  optimal: boolean;
  lower_bound: number;
}

export type BoardSolution =
  ({ status: "solved" } & Found) | { status: "unsolvable" | "limit"; note: string };

export interface Mistake {
  move: number;
  /** The last move of a stretch, for which there is neither `played` nor `best`. */
  through: number | null;
  played: Push | null;
  best: Push | null;
  cost: number;
}

export interface Review {
  length: number;
  mistakes: Mistake[];
  unproved: number;
  shorter: Found;
}

export type Heuristic = "misplaced" | "manhattan" | "linear-conflict" | "patterns";

export interface SearchNode {
  g: number;
  h: number;
  path: string;
  parent: number | null;
  push: Push | null;
}

export interface SearchStep {
  node: number;
  /** How many nodes there are after this step, and how many of them it opened. */
  nodes: number;
  opened: number;
  dropped: number;
  /** The first nodes of the open list, in their turn. */
  front: number[];
  open: number;
  closed: number;
}

export interface Explanation {
  nodes: SearchNode[];
  steps: SearchStep[];
  estimate?: number;
  expanded: number;
  /** Absent if the search gave up. */
  length?: number;
  lowerBound?: number;
}
