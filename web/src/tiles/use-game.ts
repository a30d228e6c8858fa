import { useMemo } from "preact/hooks";
import { type Playhead, stepped } from "../ui/transport";
import type { Kept } from "../ui/use-kept";
import { position } from "./engine/instant";
import type { Position, Push } from "./engine/types";
import { isAside, type Play, takingOver, turnsShown, unshelved } from "./play";
import type { TilePuzzle } from "./puzzle";

/** The play on the puzzle on show. */
export interface Game extends Play {
  position: Position;
  /** All the moves that lead to `position`. */
  moves: string;
  /** The replay's next move. */
  next?: Push;
  update: (change: (play: Play) => Play) => void;
  seek: (head: Playhead) => void;
  step: (steps: number) => void;
  /** The replay's next move follows it, and any other takes over from it. */
  push: (moves: string) => void;
  /** Absent if there is nothing to take back. */
  undo?: () => void;
}

export function useGame(puzzle: TilePuzzle, plays: Kept<TilePuzzle, Play>): Game {
  const play = plays.of(puzzle);
  const { replay } = play;
  const turns = turnsShown(play);
  const moves = turns.join("");
  const next = replay?.route.pushes[replay.index];
  const update: Game["update"] = (change) => plays.update(puzzle, change);
  const seek = (head: Playhead) =>
    update((play) => ({ ...play, replay: play.replay && { ...play.replay, ...head } }));
  const step = (steps: number) =>
    replay && seek(stepped(replay, steps, replay.route.pushes.length));

  function undo() {
    if (replay?.index) step(-1);
    else if (isAside(play)) update((play) => ({ ...play, replay: undefined }));
    else if (moves) update((play) => takingOver(play, turns.slice(0, -1)));
    else update(unshelved);
  }

  return {
    ...play,
    position: useMemo(() => position(puzzle, moves), [puzzle, moves]),
    moves,
    next,
    update,
    seek,
    step,
    push: (moves) =>
      moves === next?.letters ? step(1) : update((play) => takingOver(play, [...turns, moves])),
    undo: moves || isAside(play) || play.shelved ? undo : undefined,
  };
}
