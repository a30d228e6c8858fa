import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../text";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { partOfGoal, readGoal } from "./engine/instant";
import type { Position } from "./engine/types";
import { placeOf, textOf, type TilePuzzle } from "./puzzle";

interface Props {
  puzzle: TilePuzzle;
  position: Position;
  onChange: (puzzle: TilePuzzle) => void;
  onClose: () => void;
}

/** A dialog in which tapping frees cells of the goal, or makes its tiles alike. */
export function GoalEditor({ puzzle, position, onChange, onClose }: Props): JSX.Element {
  const { width, height, wholeGoal } = position;
  const [tool, setTool] = useState<"free" | "alike">("free");
  const [free, setFree] = useState(position.goal.map((label) => label === "?"));
  // The label that each tile takes in place of its own, and the one that tapped tiles are given.
  const [renamed, setRenamed] = useState(new Map<string, string>());
  const [model, setModel] = useState<string | undefined>(undefined);
  const [fault, setFault] = useState("");
  const nameOf = (label: string) => renamed.get(label) ?? label;

  function tap(cell: number) {
    const label = wholeGoal[cell]!;
    if (tool === "free") return setFree(free.with(cell, !free[cell]));
    if (label === "0") return;
    setFree(free.with(cell, false));
    if (model === undefined) return setModel(nameOf(label));
    if (label === model) return setModel(undefined);
    setRenamed(new Map(renamed).set(label, nameOf(label) === model ? label : model));
  }

  function keepOnly(part: string) {
    const goal = partOfGoal(puzzle.board, puzzle.goal, part);
    setFree(goal.split(/[ /]/).map((label) => label === "?"));
  }

  function apply() {
    const board = textOf(position.labels.map(nameOf), width);
    const cells = wholeGoal.map((label, cell) => (free[cell] ? "?" : nameOf(label)));
    try {
      const goal = readGoal(textOf(cells, width), board);
      const isSame = board === position.board && cells.join() === position.goal.join();
      if (!isSame) onChange({ board, goal, metric: puzzle.metric, pieces: puzzle.pieces });
      onClose();
    } catch (error) {
      setFault(messageOf(error));
    }
  }

  function drawCell(own: string, cell: number) {
    const label = nameOf(own);
    const holds = free[cell] ? "free" : label === "0" ? "blank" : label;
    return (
      <button
        type="button"
        class={free[cell] ? "free" : label === "0" ? "gap" : undefined}
        aria-label={`${placeOf(cell, width)}: ${holds}`}
        aria-pressed={tool === "alike" ? label === model && !free[cell] : undefined}
        onClick={() => tap(cell)}
      >
        {!free[cell] && label !== "0" && label}
      </button>
    );
  }

  const guidance =
    tool === "free"
      ? "Tap a cell to let anything end there. Tap it again to make it count."
      : model === undefined
        ? "Tap a tile, and then those that look the same. They may take each other’s places."
        : `Tap the tiles that look like ${model}. Then tap the first again, to start another kind.`;
  return (
    <Dialog title="Free or alike tiles" size="narrow" onClose={onClose}>
      <div class="pairs" role="group" aria-label="What a tap does">
        <Button pressed={tool === "free"} onClick={() => setTool("free")}>
          Free cells
        </Button>
        <Button pressed={tool === "alike"} onClick={() => setTool("alike")}>
          Alike tiles
        </Button>
      </div>
      <p class="aside guidance" role="status">
        {guidance}
      </p>
      <div class="cells" style={{ "--width": width, "--height": height }}>
        {wholeGoal.map(drawCell)}
      </div>
      <div class="row" role="group" aria-label="Which cells count">
        <Button onClick={() => keepOnly("row")}>First row</Button>
        <Button onClick={() => keepOnly("fringe")}>Fringe</Button>
        <Button onClick={() => setFree(free.map(() => false))}>All</Button>
      </div>
      {fault && <Notice tone="bad">{fault}</Notice>}
      <Button look="primary" onClick={apply}>
        Use this goal
      </Button>
    </Dialog>
  );
}
