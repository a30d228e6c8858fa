import { useMemo } from "preact/hooks";
import { position } from "../engine/instant";
import type { Position, Route, TilePuzzle } from "../engine/types";
import { useStateFor } from "../ui/use-state-for";

/** A solution on show, which begins where the player's moves end. */
export interface Replay {
  route: Route;
  /** How many of its moves have been played. */
  index: number;
  playing: boolean;
}

interface State {
  /** The player's moves. A push of several tiles is one entry, and so is undone as one. */
  pushes: string[];
  replay?: Replay;
}

export interface Game {
  position: Position;
  /** All the moves that lead to `position`. */
  moves: string;
  /** Those of them that come before the replay. */
  ownMoves: string;
  replay?: Replay;
  setReplay: (replay: Replay) => void;
  /** Playing or undoing takes over from a replay, wherever it has got to. */
  push: (moves: string) => void;
  undo: () => void;
  takeOver: () => void;
  restart: () => void;
}

const START: State = { pushes: [] };

export function useGame(puzzle: TilePuzzle): Game {
  const [{ pushes, replay }, setState] = useStateFor(puzzle, START);
  const replayed = replay?.route.moves.slice(0, replay.index) ?? "";
  const ownMoves = pushes.join("");
  const moves = ownMoves + replayed;
  const allPushes = () => [...pushes, ...replayed];
  return {
    position: useMemo(() => position(puzzle, moves), [puzzle, moves]),
    moves,
    ownMoves,
    replay,
    setReplay: (replay) => setState({ pushes, replay }),
    push: (moves) => setState({ pushes: [...allPushes(), moves] }),
    undo: () => setState({ pushes: allPushes().slice(0, -1) }),
    takeOver: () => setState({ pushes: allPushes() }),
    restart: () => setState(START),
  };
}
