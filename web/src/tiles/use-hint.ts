import { useEffect, useLayoutEffect } from "preact/hooks";
import { useStateFor } from "../ui/use-state-for";
import { pushes } from "./engine/instant";
import type { Found, Push } from "./engine/types";
import type { TilePuzzle } from "./puzzle";
import type { Game } from "./use-game";
import type { Search } from "./use-search";

const TILES_MARKED = 3;

/** Past this many cells a shortest route is rarely proved, so a hint settles for a quick one. */
const CELLS_PROVED = 16;
const QUICK_SECONDS = 0.6;
const PROOF_SECONDS = 5;

export interface Hint {
  pushes: Push[];
  movesLeft: number;
  optimal: boolean;
}

/** The next tiles to slide. A route is kept while the player follows it, and found anew if not. */
export function useHint(
  puzzle: TilePuzzle,
  game: Game,
  search: Search,
  wanted: boolean,
): Hint | undefined {
  const [plan, setPlan] = useStateFor<{ after: string; found: Found } | undefined>(
    puzzle,
    undefined,
  );
  const { moves, position } = game;
  const isOnRoute =
    plan && moves.startsWith(plan.after) && (plan.after + plan.found.moves).startsWith(moves);
  const isNeeded = wanted && !position.solved && !position.whyUnsolvable;

  // A solution that has been on show is at least as good as a hint's own.
  const route = game.replay?.route;
  useLayoutEffect(() => {
    if (!route) return;
    const { after, pushes, optimal, lowerBound } = route;
    const moves = pushes.map((push) => push.letters).join("");
    setPlan({ after: after.join(""), found: { moves, optimal, lower_bound: lowerBound } });
  }, [route]);

  useEffect(() => {
    if (!isNeeded || isOnRoute) return;
    const seconds = position.tiles.length > CELLS_PROVED ? QUICK_SECONDS : PROOF_SECONDS;
    search.glance(puzzle, [moves], seconds, (found) => setPlan({ after: moves, found }));
  }, [puzzle, moves, isNeeded]);

  if (!isNeeded || !isOnRoute) return undefined;
  const rest = pushes(puzzle, moves, plan.found.moves.slice(moves.length - plan.after.length));
  return {
    pushes: rest.slice(0, TILES_MARKED),
    movesLeft: rest.length,
    optimal: plan.found.optimal,
  };
}
