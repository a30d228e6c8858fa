import { useEffect } from "preact/hooks";
import { tilesMoved } from "../engine/instant";
import type { Route, TilePuzzle } from "../engine/types";
import { sentence } from "../text";
import type { Job } from "../ui/use-job";
import { useStateFor } from "../ui/use-state-for";
import type { Game } from "./use-game";

const TILES_MARKED = 3;

/** Past this many cells a shortest route is rarely proved, so a hint settles for a quick one. */
const CELLS_PROVED = 16;
const QUICK_SECONDS = 0.6;
const PROOF_SECONDS = 5;

export interface Hint {
  tiles: number[];
  movesLeft: number;
  optimal: boolean;
}

/** The next tiles to slide. A route is kept while the player follows it, and found anew if not. */
export function useHint(
  puzzle: TilePuzzle,
  game: Game,
  job: Job,
  wanted: boolean,
): Hint | undefined {
  const [plan, setPlan] = useStateFor<{ after: string; route: Route } | undefined>(
    puzzle,
    undefined,
  );
  const { moves, position } = game;
  const isOnRoute =
    plan && moves.startsWith(plan.after) && (plan.after + plan.route.moves).startsWith(moves);
  const isNeeded = wanted && !position.solved && !position.whyUnsolvable;

  useEffect(() => {
    if (!isNeeded || isOnRoute) return;
    const seconds = position.tiles.length > CELLS_PROVED ? QUICK_SECONDS : PROOF_SECONDS;
    const input = { board: position.board, goal: puzzle.goal, effort: "auto", seconds } as const;
    job.start("Finding a hint", "solveBoard", input, (solution) => {
      if (solution.status === "solved") setPlan({ after: moves, route: solution });
      else job.fail(sentence(solution.note));
    });
  }, [puzzle, moves, isNeeded]);

  if (!isNeeded || !isOnRoute) return undefined;
  const rest = plan.route.moves.slice(moves.length - plan.after.length);
  return {
    tiles: [...tilesMoved(position.board, rest.slice(0, TILES_MARKED))],
    movesLeft: rest.length,
    optimal: plan.route.optimal,
  };
}
