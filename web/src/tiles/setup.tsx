import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { readBoard, readGoal, scramble } from "../engine/instant";
import type { Position, TilePuzzle } from "../engine/types";
import { messageOf } from "../text";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Select } from "../ui/select";
import { useStateFor } from "../ui/use-state-for";
import { PictureButton } from "./picture-button";

const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10].map((side) => [side, `${side}`] as const);
const DEFAULT_GOAL = "blank-last";
const GOALS = [
  [DEFAULT_GOAL, "Blank last"],
  ["blank-first", "Blank first"],
  ["snail", "Snail"],
] as const;

interface Props {
  puzzle: TilePuzzle;
  position: Position;
  swapping: boolean;
  picture?: string;
  onChange: (puzzle: TilePuzzle) => void;
  onSwapping: (swapping: boolean) => void;
  onPicture: (picture?: string) => void;
}

function readable(text: string, size: string | undefined, listed: boolean): string | undefined {
  try {
    return readBoard(text, size, listed);
  } catch {
    return undefined;
  }
}

export function Setup({
  puzzle,
  position,
  swapping,
  picture,
  onChange,
  onSwapping,
  onPicture,
}: Props): JSX.Element {
  const { width, height } = position;
  const [text, setText] = useState("");
  const [fault, setFault] = useStateFor<{ message: string; listed?: string } | undefined>(
    puzzle,
    undefined,
  );
  const isNamedGoal = GOALS.some(([name]) => name === puzzle.goal);
  const size = `${width}x${height}`;

  function resize(width: number, height: number) {
    onChange(scramble(width, height, isNamedGoal ? puzzle.goal : DEFAULT_GOAL));
  }

  function setBoard(board: string) {
    // A goal of the user's own fits one size only.
    const keepsGoal = isNamedGoal || readable(board, size, false);
    onChange({ board, goal: keepsGoal ? puzzle.goal : DEFAULT_GOAL });
  }

  function enterBoard() {
    try {
      // The chosen size settles the shape of a board that has no rows marked and isn't square.
      setBoard(
        readable(text, undefined, false) ??
          readable(text, size, false) ??
          readBoard(text, undefined, false),
      );
    } catch (error) {
      setFault({ message: messageOf(error), listed: readable(text, undefined, true) });
    }
  }

  function enterGoal() {
    try {
      onChange({ board: position.board, goal: readGoal(text, position.board) });
    } catch (error) {
      setFault({ message: messageOf(error) });
    }
  }

  return (
    <section class="panel" aria-labelledby="tiles-setup">
      <h2 id="tiles-setup">Set up a board</h2>
      <div class="row size-row">
        <Select
          label="Columns"
          value={width}
          options={SIDES}
          onChange={(width) => resize(width, height)}
        />
        <Select
          label="Rows"
          value={height}
          options={SIDES}
          onChange={(height) => resize(width, height)}
        />
        <Select<string>
          label="Goal"
          value={puzzle.goal}
          options={isNamedGoal ? GOALS : [...GOALS, [puzzle.goal, "Your own"]]}
          onChange={(goal) => onChange({ board: position.board, goal })}
        />
      </div>
      <div class="field">
        <label for="board-text">Paste or type a board</label>
        <textarea
          id="board-text"
          rows={2}
          placeholder="8 6 7 / 2 5 4 / 3 0 1"
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </div>
      {fault && (
        <Notice tone="bad">
          <p>{fault.message}</p>
          {fault.listed && (
            <Button onClick={() => setBoard(fault.listed!)}>
              Read the first number as a row number
            </Button>
          )}
        </Notice>
      )}
      <div class="pairs">
        <Button onClick={enterBoard}>Use as board</Button>
        <Button onClick={enterGoal}>Use as goal</Button>
        <Button icon="swap" pressed={swapping} onClick={() => onSwapping(!swapping)}>
          Swap tiles
        </Button>
        <PictureButton
          picture={picture}
          onChange={(picture) => {
            setFault(undefined);
            onPicture(picture);
          }}
          onError={(message) => setFault({ message })}
        />
      </div>
    </section>
  );
}
