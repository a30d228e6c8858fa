/** What is typed, until it becomes what is on the board. */

import { useState } from "preact/hooks";
import { messageOf } from "../text";
import { type Fault, readable } from "../ui/fault";
import { useStateFor } from "../ui/use-state-for";
import { marksRows, readBoard, readGoal, scramble } from "./engine/instant";
import type { Position } from "./engine/types";
import { dealt, DEFAULT_GOAL, isNamed, sizeOf, type TilePuzzle } from "./puzzle";

export interface Draft {
  text: string;
  /** Whether the text is newer than the board, so that Solve and Hint mean the text. */
  isFresh: boolean;
  fault?: Fault;
  type: (text: string) => void;
  /** The player has gone back to the board. */
  pass: () => void;
  /** Keeps fresh text fresh on a puzzle that differs only by a setting. */
  carryTo: (next: TilePuzzle) => void;
  complain: (fault?: Fault) => void;
  /** Puts the text on the board and returns that puzzle, or else complains. */
  enterBoard: () => TilePuzzle | undefined;
  /** Makes a goal of fresh text, or else of the board on show. */
  enterGoal: () => void;
  resize: (size: string) => void;
}

interface Props {
  puzzle: TilePuzzle;
  position: Position;
  onChange: (puzzle: TilePuzzle) => void;
  onFault: () => void;
}

export function useDraft({ puzzle, position, onChange, onFault }: Props): Draft {
  const [text, setText] = useState("");
  const [entered, setEntered] = useState<TilePuzzle | undefined>(undefined);
  const [typedOver, setTypedOver] = useState<TilePuzzle | undefined>(undefined);
  const [chosenSize, setChosenSize] = useState<string | undefined>(undefined);
  const [fault, setFault] = useStateFor<Fault | undefined>(puzzle, undefined);
  const { metric } = puzzle;
  const size = sizeOf(position);
  const namedGoal = isNamed(puzzle.goal) ? puzzle.goal : DEFAULT_GOAL;
  const isFresh = typedOver === puzzle && text.trim() !== "";

  function complain(fault?: Fault) {
    setFault(fault);
    if (fault) onFault();
  }

  function carryTo(next: TilePuzzle) {
    if (isFresh) setTypedOver(next);
  }

  function use(next: TilePuzzle): TilePuzzle {
    onChange(next);
    return next;
  }

  /** A goal of the user's own is kept if it fits. */
  function read(size: string | undefined, listed = false): TilePuzzle {
    const withGoal = (goal: string) => ({
      board: readBoard(text, goal, size, listed),
      goal,
      metric,
    });
    return readable(() => withGoal(puzzle.goal)) ?? withGoal(namedGoal);
  }

  function enterBoard() {
    // A size that was chosen, or isn't square, settles the shape of a board on one line.
    const isBinding =
      !marksRows(text) && (chosenSize === size || position.width !== position.height);
    try {
      return use(isBinding ? read(size) : (readable(() => read(size)) ?? read(undefined)));
    } catch (error) {
      const square = isBinding ? readable(() => read(undefined)) : undefined;
      const other = square ?? readable(() => read(undefined, true));
      const name = square ? "Read it as a square" : "Read the first number as a row number";
      complain({ message: messageOf(error), remedy: other && { name, take: () => use(other) } });
    }
  }

  function enterGoal() {
    const { board } = position;
    // A second press mustn't make the board its own goal.
    if (!isFresh && entered === puzzle && board === puzzle.board) return;
    const goalText = isFresh ? text : board;
    try {
      const next = { board, goal: readGoal(goalText, board), metric, pieces: puzzle.pieces };
      setEntered(use(next));
    } catch (error) {
      const other = readable(() => {
        const board = scramble(size, goalText);
        return { board, goal: readGoal(goalText, board), metric, isDealt: true };
      });
      const remedy = other && {
        name: "Use it with a board of its tiles",
        take: () => setEntered(use(other)),
      };
      complain({ message: messageOf(error), remedy });
    }
  }

  return {
    text,
    isFresh,
    fault,
    complain,
    carryTo,
    enterBoard,
    enterGoal,
    type(text) {
      setText(text);
      setTypedOver(puzzle);
    },
    pass() {
      setTypedOver(undefined);
      setFault(undefined);
    },
    resize(size) {
      const next = dealt(size, namedGoal, metric);
      setChosenSize(size);
      carryTo(next);
      onChange(next);
    },
  };
}
