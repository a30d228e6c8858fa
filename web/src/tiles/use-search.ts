import { useState } from "preact/hooks";
import type { Progress } from "../engine/messages";
import { sentence } from "../text";
import { useJob } from "../ui/use-job";
import type { Kept } from "../ui/use-kept";
import { tilesEngine, type TilesJob } from "./engine";
import { position } from "./engine/instant";
import type { Effort, Found, Question } from "./engine/types";
import { bounded, type Play, receiving, routeOf, showing } from "./play";
import type { TilePuzzle } from "./puzzle";

interface Asking {
  title: string;
  effort: Effort;
  seconds?: number;
}

const SEARCHES: Record<Effort, Asking> = {
  auto: { title: "Solving", effort: "auto" },
  fast: { title: "Looking for a shorter solution", effort: "fast", seconds: 15 },
  optimal: { title: "Proving the shortest, which can take very long", effort: "optimal" },
};

/** What is being searched. Its results go to its own puzzle, whichever is on show by then. */
export interface Search {
  job: TilesJob;
  subject?: TilePuzzle;
  solve: (puzzle: TilePuzzle, after: string[], effort: Effort) => void;
  /** Shows the board `after` some moves, with the best way on from there. */
  show: (puzzle: TilePuzzle, after: string[]) => void;
  /** Finds a route for a hint, within `seconds`. */
  glance: (
    puzzle: TilePuzzle,
    after: string[],
    seconds: number,
    take: (found: Found) => void,
  ) => void;
  review: (puzzle: TilePuzzle, turns: string[]) => void;
}

function askedAfter(puzzle: TilePuzzle, turns: string[]): Question {
  const { goal, metric } = puzzle;
  return { board: position(puzzle, turns.join("")).board, goal, metric };
}

export function useSearch(plays: Kept<TilePuzzle, Play>): Search {
  const job = useJob(tilesEngine, []);
  const [subject, setSubject] = useState<TilePuzzle | undefined>(undefined);

  function find(
    { title, effort, seconds }: Asking,
    puzzle: TilePuzzle,
    after: string[],
    take: (found: Found) => void,
    onStopped?: (progress: Progress) => void,
  ) {
    job.start(
      title,
      "solve",
      { ...askedAfter(puzzle, after), effort, seconds },
      (result) => (result.status === "solved" ? take(result) : job.fail(sentence(result.note))),
      onStopped,
    );
    setSubject(puzzle);
  }

  return {
    job,
    subject,
    solve(puzzle, after, effort) {
      const keep = (found: Found) =>
        plays.update(puzzle, (play) => receiving(play, routeOf(puzzle, after, found)));
      find(SEARCHES[effort], puzzle, after, keep, ({ moves, lowerBound = 0 }) => {
        if (moves) keep({ moves, optimal: false, lower_bound: lowerBound });
        plays.update(puzzle, (it) => ({ ...bounded(it, after, lowerBound), isUnbeaten: false }));
      });
      plays.update(puzzle, (play) => ({ ...play, isUnbeaten: false }));
    },
    show(puzzle, after) {
      find(SEARCHES.auto, puzzle, after, (found) =>
        plays.update(puzzle, (play) => showing(play, routeOf(puzzle, after, found))),
      );
    },
    glance(puzzle, after, seconds, take) {
      find({ title: "Finding a hint", effort: "auto", seconds }, puzzle, after, take);
    },
    review(puzzle, turns) {
      const moves = turns.join("");
      job.start("Reviewing your moves", "review", { ...askedAfter(puzzle, []), moves }, (review) =>
        plays.update(puzzle, (play) =>
          play.turns.join("") === moves ? { ...play, review } : play,
        ),
      );
      setSubject(puzzle);
    },
  };
}
