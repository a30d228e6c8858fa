import type { JSX } from "preact";
import type { Position } from "../engine/types";
import { BoardTable } from "./board-table";

export function GoalPanel({ position }: { position: Position }): JSX.Element {
  return (
    <section class="panel goal" aria-labelledby="goal-title">
      <div>
        <h2 id="goal-title">The goal</h2>
        <p class="aside">
          Slide the tiles into this order. Each one turns gold when it is in its place.
        </p>
      </div>
      <BoardTable label="The goal, row by row" tiles={position.goal} width={position.width} />
    </section>
  );
}
