import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted } from "../text";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { type Playhead, Transport } from "../ui/transport";
import type { Effort, Push } from "./engine/types";
import type { Replay } from "./play";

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
  onSeek: (head: Playhead) => void;
  onImprove: (effort: Effort) => void;
  onClose: () => void;
}

function lettersOf(pushes: Push[]): string {
  return pushes.map((push) => push.letters).join("");
}

export function Player(props: Props): JSX.Element {
  const { replay, cells, speed, onSpeed, onSeek, onImprove, onClose } = props;
  const { route, index } = replay;
  const { pushes } = route;
  const nextLetter = useRef<HTMLElement>(null);

  useEffect(() => {
    // scrollIntoView would move the whole page too.
    const letter = nextLetter.current;
    letter?.parentElement?.scrollTo(0, letter.offsetTop - 1.7 * letter.offsetHeight);
  }, [index]);

  return (
    <section class="panel player" aria-label="Solution">
      <div class="panel-head">
        <h2>{counted(pushes.length, "move")}</h2>
        <span class={route.optimal ? "badge good" : "badge"}>
          {route.optimal ? "Optimal" : "Not proved optimal"}
        </span>
        <Button look="quiet" icon="close" label="Back to my moves" onClick={onClose} />
      </div>
      <Transport
        label="Moves played"
        head={replay}
        length={pushes.length}
        speed={speed}
        onSpeed={onSpeed}
        onChange={onSeek}
      />
      <div
        class="letters scroller"
        role="group"
        aria-label="The direction in which each tile slides"
        tabIndex={0}
      >
        <span>{lettersOf(pushes.slice(0, index))}</span>
        {index < pushes.length && <mark ref={nextLetter}>{pushes[index]!.letters}</mark>}
        {lettersOf(pushes.slice(index + 1))}
      </div>
      <div class="panel-foot">
        <p>
          {route.optimal
            ? "Proved: there is no shorter way."
            : `It takes at least ${counted(route.lowerBound, "move")}.`}
        </p>
        <CopyButton icon="copy" label="Copy moves" text={lettersOf(pushes)} />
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
