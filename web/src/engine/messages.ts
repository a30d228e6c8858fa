/** What the page and a worker say to each other. */

export type Jobs = Record<string, (input: never) => unknown>;

/** The worker's first message is the compiled module, and the rest are these. */
export interface Request {
  name: string;
  input: unknown;
}

export interface Progress {
  table?: string;
  fraction?: number;
  lowerBound?: number;
  length?: number;
  /** The solution of that length. */
  moves?: string;
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  /** A worker that is spent should be ended, and another started. */
  | { kind: "done"; output: unknown; isSpent: boolean }
  | { kind: "failed"; message: string; isSpent: boolean };
