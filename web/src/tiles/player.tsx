import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Effort } from "../engine/types";
import { counted } from "../text";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Select } from "../ui/select";
import type { Replay } from "./use-game";

/** In moves a second. */
const SPEEDS = [
  [1, "Slow"],
  [4, "Steady"],
  [12, "Brisk"],
  [90, "Very fast"],
] as const;

/** Faster speeds play several moves at each tick. */
const MAX_TICKS_PER_SECOND = 30;

/** A proof for a larger board would never end. */
const MAX_CELLS_TO_PROVE = 25;

/** A speed at which a solution of this length doesn't take all day. */
export function speedFor(length: number): number {
  return length > 400 ? 90 : length > 80 ? 12 : 4;
}

interface Props {
  replay: Replay;
  cells: number;
  speed: number;
  onSpeed: (speed: number) => void;
  onChange: (replay: Replay) => void;
  onImprove: (effort: Effort) => void;
}

export function Player({ replay, cells, speed, onSpeed, onChange, onImprove }: Props): JSX.Element {
  const { route, index, playing } = replay;
  const { length } = route.moves;
  const nextLetter = useRef<HTMLElement>(null);

  function seek(to: number, playing = false) {
    const index = Math.min(to, length);
    onChange({ route, index, playing: playing && index < length });
  }

  useLayoutEffect(() => {
    if (!playing) return;
    const stride = Math.ceil(speed / MAX_TICKS_PER_SECOND);
    const timer = setTimeout(() => seek(index + stride, true), (1000 * stride) / speed);
    return () => clearTimeout(timer);
  }, [replay, speed]);

  useEffect(() => {
    // scrollIntoView would move the whole page too.
    const letter = nextLetter.current;
    letter?.parentElement?.scrollTo(0, letter.offsetTop - 1.7 * letter.offsetHeight);
  }, [index]);

  return (
    <section class="panel player" aria-label="Solution">
      <div class="panel-head">
        <h2>{counted(length, "move")}</h2>
        <span class={route.optimal ? "badge good" : "badge"}>
          {route.optimal ? "Optimal" : "Not proved optimal"}
        </span>
      </div>
      <input
        type="range"
        aria-label="Moves played"
        aria-valuetext={`${index} of ${length}`}
        min={0}
        max={length}
        value={index}
        style={{ "--done": `${(100 * index) / length}%` }}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <div class="transport">
        <Button
          icon="back"
          label="Step back"
          unavailable={index === 0}
          onClick={() => seek(index - 1)}
        />
        <Button
          look="primary"
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          onClick={() => seek(index === length ? 0 : index, !playing)}
        />
        <Button
          icon="forward"
          label="Step forward"
          unavailable={index === length}
          onClick={() => seek(index + 1)}
        />
        <Select label="Speed" value={speed} options={SPEEDS} onChange={onSpeed} />
      </div>
      <div
        class="letters scroller"
        role="group"
        aria-label="The direction in which each tile slides"
        tabIndex={0}
      >
        <span>{route.moves.slice(0, index)}</span>
        {index < length && <mark ref={nextLetter}>{route.moves[index]}</mark>}
        {route.moves.slice(index + 1)}
      </div>
      <div class="panel-foot">
        <p>
          {route.optimal
            ? "Proved: there is no shorter way."
            : `It takes at least ${counted(route.lower_bound, "move")}.`}
        </p>
        <CopyButton icon="copy" label="Copy moves" text={route.moves} />
      </div>
      {!route.optimal && (
        <div class="row">
          <Button onClick={() => onImprove("fast")}>Look for shorter</Button>
          {cells <= MAX_CELLS_TO_PROVE && (
            <Button onClick={() => onImprove("optimal")}>Prove the shortest</Button>
          )}
        </div>
      )}
    </section>
  );
}
