import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "./button";
import { Select } from "./select";

/** In steps a second. */
const SPEEDS = [
  [0.4, "Follow along"],
  [1, "Slow"],
  [4, "Steady"],
  [12, "Brisk"],
  [90, "Very fast"],
] as const;

/** Faster speeds take several steps at each tick. */
const MAX_TICKS_PER_SECOND = 30;

export interface Playhead {
  index: number;
  playing: boolean;
}

interface Props {
  /** What the slider counts. */
  label: string;
  head: Playhead;
  length: number;
  speed: number;
  onSpeed: (speed: number) => void;
  onChange: (head: Playhead) => void;
}

/** Where stepping by `steps` leads. */
export function stepped({ index }: Playhead, steps: number, length: number): Playhead {
  return { index: Math.max(0, Math.min(index + steps, length)), playing: false };
}

/** The arrow keys, as steps back and forward. */
export function steppingKeys(step: (steps: number) => void): Record<string, () => void> {
  const [back, forward] = [() => step(-1), () => step(1)];
  return { ArrowLeft: back, ArrowUp: back, ArrowRight: forward, ArrowDown: forward };
}

/** Plays, steps and seeks through anything that has steps. */
export function Transport({ label, head, length, speed, onSpeed, onChange }: Props): JSX.Element {
  const { index, playing } = head;

  function seek(to: number, playing = false) {
    const index = Math.min(to, length);
    onChange({ index, playing: playing && index < length });
  }

  useLayoutEffect(() => {
    if (!playing) return;
    const stride = Math.ceil(speed / MAX_TICKS_PER_SECOND);
    const timer = setTimeout(() => seek(index + stride, true), (1000 * stride) / speed);
    return () => clearTimeout(timer);
  }, [index, playing, speed]);

  return (
    <>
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
      <input
        type="range"
        aria-label={label}
        aria-valuetext={`${index} of ${length}`}
        min={0}
        max={length}
        value={index}
        style={{ "--done": `${(100 * index) / Math.max(length, 1)}%` }}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </>
  );
}
