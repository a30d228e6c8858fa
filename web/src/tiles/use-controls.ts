/** What each of the player's actions does to the draft, the board and the search. */

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { reveal } from "../ui/motion";
import { useKept } from "../ui/use-kept";
import { useStateFor } from "../ui/use-state-for";
import { movesToPush, position as positionAfter, swapTiles } from "./engine/instant";
import { FRESH, movesOf, paused, type Play, restarted, takingOver } from "./play";
import { type TilePuzzle, unswapped } from "./puzzle";
import { type Draft, useDraft } from "./use-draft";
import { type Game, useGame } from "./use-game";
import { type Hint, useHint } from "./use-hint";
import { type Search, useSearch } from "./use-search";

export type Mode = "play" | "hint" | "swap" | "learn";

export interface PageProps {
  active: boolean;
  puzzle: TilePuzzle;
  onChange: (puzzle: TilePuzzle) => void;
  onFault: () => void;
}

export interface Controls {
  game: Game;
  draft: Draft;
  search: Search;
  mode: Mode;
  hint?: Hint;
  /** The tile that is picked up to be swapped. */
  held?: number;
  /** Puts another board on show. */
  change: (next: TilePuzzle) => void;
  /** Changes a setting, which leaves what is typed as fresh as it was. */
  adjust: (next: TilePuzzle) => void;
  /** Likewise, for a setting that leaves the moves standing too. */
  amend: (changes: Partial<TilePuzzle>) => void;
  switchMode: (mode: Mode) => void;
  push: (moves: string) => void;
  touch: (tile: number) => void;
  /** Each is absent if it would do nothing. */
  undo?: () => void;
  restart?: () => void;
  toggleHint?: () => void;
  solve?: () => void;
  review?: () => void;
}

export function useControls(props: PageProps, stage: RefObject<HTMLElement | null>): Controls {
  const { active, puzzle, onChange, onFault } = props;
  const plays = useKept<TilePuzzle, Play>(FRESH);
  const game = useGame(puzzle, plays);
  const search = useSearch(plays);
  const { position, replay, moves } = game;
  const { job } = search;
  const draft = useDraft({ puzzle, position, onChange: change, onFault: clearOtherFaults });
  const [mode, setMode] = useState<Mode>("play");
  const [held, setHeld] = useStateFor<number | undefined>(puzzle, undefined);
  // The swapped board that Restart left, which Undo brings back.
  const [abandoned, setAbandoned] = useState<Record<"for" | "puzzle", TilePuzzle> | undefined>(
    undefined,
  );
  const shownBefore = useRef(puzzle);
  const hint = useHint(puzzle, game, search, mode === "hint" && !replay);
  const isSearched = job.state.kind === "running" && search.subject === puzzle;
  const needsHelp = draft.isFresh || (!position.solved && !position.whyUnsolvable);

  useEffect(() => {
    const hasEnded = job.state.kind === "cancelled" || job.state.kind === "failed";
    if (mode === "hint" && hasEnded && !hint) setMode("play");
  }, [job.state]);

  useLayoutEffect(() => {
    if (replay && mode === "hint") setMode("play");
  }, [replay?.route]);

  // Whatever moves the board by the player's hand comes after what was typed, or restarted.
  useLayoutEffect(() => {
    if (shownBefore.current !== puzzle || replay?.playing) return;
    draft.pass();
    setAbandoned(undefined);
  }, [moves]);
  useLayoutEffect(() => {
    shownBefore.current = puzzle;
  });

  // A solution doesn't play on behind the player's back.
  useLayoutEffect(() => () => plays.update(puzzle, paused), [puzzle, active]);

  function clearOtherFaults() {
    job.dismiss();
    onFault();
  }

  /** A search for a board that Back has left behind runs on. */
  function endSearch() {
    if (isSearched) job.forget();
    else job.dismiss();
  }

  function show(next: TilePuzzle) {
    setAbandoned(undefined);
    endSearch();
    draft.complain(undefined);
    onChange(next);
    reveal(stage.current);
  }

  function change(next: TilePuzzle) {
    if (mode === "swap") setMode("play");
    show(next);
  }

  function adjust(next: TilePuzzle) {
    draft.carryTo(next);
    change(next);
  }

  function switchMode(next: Mode) {
    if (next !== "play" && next !== "swap" && draft.isFresh && !draft.enterBoard()) return;
    // A hint follows a route that is on show, and else needs the search for itself.
    if (mode === "hint" ? !hint : next === "hint" && !replay) endSearch();
    if (replay && (next === "hint" || next === "swap")) game.update(takingOver);
    setHeld(undefined);
    setMode(next);
    reveal(stage.current);
    if (mode === "swap" || next === "swap")
      stage.current?.querySelector<HTMLElement>(".board")?.focus({ preventScroll: true });
  }

  function push(moves: string) {
    job.dismiss();
    game.push(moves);
  }

  function touch(tile: number) {
    if (mode !== "swap") {
      const pushed = movesToPush(puzzle.board, moves, tile);
      if (pushed) push(pushed);
    } else if (held === undefined || held === tile) {
      setHeld(held === tile ? undefined : tile);
    } else {
      const board = swapTiles(puzzle.board, moves, held, tile);
      setHeld(undefined);
      show({ ...puzzle, board, isDealt: false, beforeSwap: puzzle });
    }
  }

  function restart() {
    endSearch();
    if (mode === "hint") setMode("play");
    if (moves || replay || isSearched) return game.update(restarted);
    show(unswapped(puzzle));
    setAbandoned({ for: unswapped(puzzle), puzzle });
  }

  function solve() {
    if (replay && !draft.isFresh) return game.seek({ index: replay.index, playing: true });
    const asked = draft.isFresh ? draft.enterBoard() : puzzle;
    if (!asked) return;
    const { turns } = plays.of(asked);
    const { solved, whyUnsolvable } = positionAfter(asked, turns.join(""));
    setMode("play");
    draft.pass();
    if (!solved && !whyUnsolvable) search.solve(asked, turns, "auto");
  }

  function review() {
    setMode("play");
    search.review(puzzle, game.turns);
  }

  const { beforeSwap } = puzzle;
  const showing = (other?: TilePuzzle) => other && (() => show(other));
  const toggleHint = () => switchMode(mode === "hint" && !draft.isFresh ? "play" : "hint");
  return {
    game,
    draft,
    search,
    mode,
    hint,
    held,
    change,
    adjust,
    amend(changes) {
      // Undo would take the setting back with the swap.
      const next = { ...puzzle, ...changes, beforeSwap: undefined };
      plays.update(next, () => movesOf(game));
      adjust(next);
    },
    switchMode,
    push,
    touch,
    undo:
      abandoned?.for === puzzle ? showing(abandoned.puzzle) : (game.undo ?? showing(beforeSwap)),
    restart: moves || replay || beforeSwap || isSearched ? restart : undefined,
    toggleHint: needsHelp || mode === "hint" ? toggleHint : undefined,
    solve: needsHelp ? solve : undefined,
    review: game.turns.length > 0 && !position.whyUnsolvable ? review : undefined,
  };
}
