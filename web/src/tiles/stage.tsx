import type { JSX } from "preact";
import type { Art } from "./art";
import { Board } from "./board";
import { Commentary } from "./commentary";
import { sizeOf } from "./puzzle";
import type { Game } from "./use-game";
import type { Hint } from "./use-hint";

export type Mode = "play" | "hint" | "swap" | "learn";

interface Props {
  game: Game;
  mode: Mode;
  hint?: Hint;
  held?: number;
  art?: Art;
  speed: number;
  onTile: (tile: number) => void;
}

/** The board, with its counts above and its commentary below. */
export function Stage({ game, mode, hint, held, art, speed, onTile }: Props): JSX.Element {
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
        onTile={onTile}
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
