import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Button } from "../ui/button";
import { Select } from "../ui/select";
import { type Art, artStyle, pieceStyle } from "./art";
import { BoardTable } from "./board-table";
import { partOfGoal } from "./engine/instant";
import type { Position } from "./engine/types";
import { GoalEditor } from "./goal-editor";
import { aimedAt, NAMED_GOALS, type TilePuzzle } from "./puzzle";

const METRICS = [
  ["single", "Each tile"],
  ["multi", "Each push"],
] as const;

interface Props {
  puzzle: TilePuzzle;
  position: Position;
  art?: Art;
  onChange: (puzzle: TilePuzzle) => void;
  onMetric: (metric: TilePuzzle["metric"]) => void;
}

function goalChoices({ board, goal }: TilePuzzle): (readonly [string, string])[] {
  const choices = [
    ...NAMED_GOALS,
    [partOfGoal(board, goal, "row"), "First row"] as const,
    [partOfGoal(board, goal, "fringe"), "Fringe"] as const,
  ];
  return choices.some(([text]) => text === goal) ? choices : [...choices, [goal, "Your own"]];
}

export function GoalPanel({ puzzle, position, art, onChange, onMetric }: Props): JSX.Element {
  const [isEditing, setEditing] = useState(false);
  const choices = useMemo(() => goalChoices(puzzle), [puzzle]);
  return (
    <section class="panel" aria-labelledby="goal-title">
      <div class="goal" data-picture={art ? true : undefined} style={artStyle(art, position)}>
        <div>
          <h2 id="goal-title">The goal</h2>
          <p class="aside">
            Slide the tiles into this order.
            {!art && " Each one turns gold when it is in its place."}
            {position.goal.includes("?") && " Anything may end in a dotted cell."}
          </p>
        </div>
        <BoardTable
          label="The goal, row by row"
          labels={position.goal}
          width={position.width}
          styleOf={(label) => pieceStyle(art, position, label)}
        />
      </div>
      <div class="pairs">
        <Select
          label="Goal"
          value={puzzle.goal}
          options={choices}
          onChange={(goal) => onChange(aimedAt(puzzle, position, goal))}
        />
        <Select label="A move is" value={puzzle.metric} options={METRICS} onChange={onMetric} />
      </div>
      <Button icon="goal" onClick={() => setEditing(true)}>
        Free or alike tiles
      </Button>
      {isEditing && (
        <GoalEditor
          puzzle={puzzle}
          position={position}
          onChange={onChange}
          onClose={() => setEditing(false)}
        />
      )}
    </section>
  );
}
