import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useStateFor } from "../ui/use-state-for";
import type { Corners } from "./jobs";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];

/** An arrow key moves a corner by this share of the picture. */
const NUDGE = 0.005;
const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  address: string;
  width: number;
  height: number;
  corners: Corners;
  onChange: (corners: Corners) => void;
}

/** The picture, with a handle on each corner of the board. */
export function CornerPicker({ address, width, height, corners, onChange }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useStateFor<Corners | undefined>(address, undefined);
  const shown = dragged ?? corners;

  function moved(corner: number, x: number, y: number): Corners {
    const within = (value: number, most: number) => Math.max(0, Math.min(value, most));
    return shown.with(corner, [within(x, width), within(y, height)]);
  }

  function drag(corner: number, event: PointerEvent) {
    if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    const box = frame.current!.getBoundingClientRect();
    const scale = width / box.width;
    setDragged(
      moved(corner, (event.clientX - box.left) * scale, (event.clientY - box.top) * scale),
    );
  }

  function release() {
    if (dragged) onChange(dragged);
    setDragged(undefined);
  }

  function nudge(corner: number, event: KeyboardEvent) {
    const way = NUDGES[event.key];
    if (!way) return;
    event.preventDefault();
    const [x, y] = shown[corner]!;
    const step = NUDGE * Math.max(width, height) * (event.shiftKey ? 8 : 1);
    onChange(moved(corner, x + way[0] * step, y + way[1] * step));
  }

  return (
    <div ref={frame} class="photo" style={{ "--aspect": width / height }}>
      <img src={address} alt="Your picture" draggable={false} />
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <polygon points={shown.join(" ")} />
      </svg>
      {shown.map(([x, y], corner) => (
        <button
          type="button"
          aria-label={`${NAMES[corner]} corner`}
          style={{ left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` }}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={(event) => drag(corner, event)}
          onPointerUp={release}
          onPointerCancel={release}
          onKeyDown={(event) => nudge(corner, event)}
        />
      ))}
    </div>
  );
}
