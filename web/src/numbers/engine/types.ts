/** The shapes of what the numbers' module takes and gives. */

export type Rules = "24" | "countdown" | "krypto";
export type Difficulty = "easy" | "medium" | "hard" | "expert";

export interface Game {
  rules: Rules;
  /** The extra operations, with commas between them. */
  allow: string;
}

export interface Hand extends Game {
  numbers: string[];
  target: string;
  /** A run such as `1-100`, if the cards are to make each number of it in turn. */
  targets?: string;
}

export interface Step {
  operation: string;
  result: string;
  left: string[];
}

export type Status = "solved" | "unsolvable" | "limit";

export interface HandSolution {
  target: string;
  status: Status;
  /** It makes the target, or else `closest`. */
  expression?: string;
  closest?: string;
  steps: Step[];
  solutions?: string[];
  limit?: "time" | "memory";
  note?: string;
}

export interface Judgement {
  status: "right" | "wrong" | "limit";
  reason?: string;
  /** What an answer makes that is true and keeps the rules, but misses the target. */
  value?: string;
  isClosest?: boolean;
  /** What true but unfinished working leaves, and whether that can make the target. */
  left?: string[];
  solvable?: boolean;
}

export interface Hint {
  /** That of the whole hand. */
  status: Status;
  limit?: "time" | "memory";
  note?: string;
  closest?: string;
  /** A card on the table that is as close as that. */
  reached?: string;
  next?: string;
  isDeadEnd: boolean;
  /** Whether ways that join digits or use a point were left out. */
  isPartial: boolean;
}
