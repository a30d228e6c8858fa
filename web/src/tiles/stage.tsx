import type { JSX } from "preact";
import type { Art } from "./art";
import { Board } from "./board";
import { Commentary } from "./commentary";
import { sizeOf } from "./puzzle";
import type { Controls } from "./use-controls";

interface Props {
  controls: Controls;
  art?: Art;
  speed: number;
}

/** The board, with its counts above and its commentary below. */
export function Stage({ controls, art, speed }: Props): JSX.Element {
  const { game, mode, hint, held, touch } = controls;
  const { position, replay, next } = game;
  const counts = (label: string) => label !== "0" && label !== "?";
  const home = position.goal.filter((it, cell) => counts(it) && it === position.labels[cell]);
  const marked = hint?.pushes ?? (next ? [next] : []);
  return (
    <section class="stage" aria-label="Sliding tiles">
      <div class="stage-head">
        <p>
          Moves <b id="move-count">{position.length}</b>
        </p>
        <p>
          In place <b>{home.length}</b> of {position.goal.filter(counts).length}
        </p>
      </div>
      <Board
        key={sizeOf(position)}
        position={position}
        hinted={marked.map((push) => push.tile)}
        art={art}
        speed={replay?.playing ? speed : undefined}
        swapping={mode === "swap"}
        held={held}
        onTile={touch}
      />
      <Commentary
        game={game}
        hint={hint}
        hinting={mode === "hint"}
        swapping={mode === "swap"}
        held={held}
      />
    </section>
  );
}
