import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sentence } from "../text";
import { position } from "../tiles/engine/instant";
import { DEFAULT_GOAL, isNamed, textOf, type TilePuzzle } from "../tiles/puzzle";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Arrange, type Settled, TileCheck } from "./confirm";
import type { Reading } from "./jobs";
import { piecesInOrder } from "./pieces";

interface Props {
  reading: Reading;
  before: TilePuzzle;
  onUse: (puzzle: TilePuzzle) => void;
}

/** A reading, for the player to correct and put on the board. */
export function Outcome({ reading, before, onUse }: Props): JSX.Element {
  const { kind, tiles, width, doubt, swapAdvice } = reading;
  const inOrder = tiles.map((_, cell) => (cell + 1) % tiles.length);
  const [edited, setEdited] = useState<Settled | undefined>(undefined);
  const settled = edited ?? { tiles, goal: reading.goal ?? inOrder };
  // Numbers don't say where they belong, so the goal that the player chose still holds.
  const usual = kind === "numbers" && isNamed(before.goal) ? before.goal : DEFAULT_GOAL;
  const puzzle = {
    board: textOf(settled.tiles, width),
    goal: settled.goal.join() === inOrder.join() ? usual : textOf(settled.goal, width),
    metric: before.metric,
  };
  const advice =
    kind === "guess"
      ? "if two pieces look the same, swap them. Otherwise two are out of place"
      : (!edited && swapAdvice) || "two tiles may have been taken for each other";
  const Settling = kind === "guess" ? Arrange : TileCheck;

  async function use() {
    onUse({ ...puzzle, pieces: await piecesInOrder(reading, settled.tiles) });
  }

  return (
    <>
      {doubt && <Notice tone="plain">{sentence(doubt)}</Notice>}
      <Settling reading={reading} settled={settled} onChange={setEdited} />
      {position(puzzle, "").whyUnsolvable && (
        <Notice tone="bad" title="No solution, as it stands">
          {sentence(advice)}
        </Notice>
      )}
      <Button look="primary" icon="check" onClick={() => void use()}>
        {doubt || kind === "guess" ? "Confirm and use" : "Use this board"}
      </Button>
    </>
  );
}
