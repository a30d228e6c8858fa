import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../text";
import { Button } from "../ui/button";
import { reveal } from "../ui/motion";
import { pushWords } from "./commentary";
import type { Mistake, Review } from "./engine/types";

function wording({ move, through, played, best, cost }: Mistake): string {
  if (!played) return `Moves ${move} to ${through}: another way is shorter.`;
  if (!best) return `Move ${move}: ${pushWords(played)} wasn’t needed.`;
  const fault = cost === 1 ? "got no nearer" : "led away";
  return `Move ${move}: ${pushWords(played)} ${fault}, and ${pushWords(best)} was best.`;
}

interface Props {
  review: Review;
  /** Shows the board as it was before a move, and the best way on. */
  onShow: (move: number) => void;
  onShorter: () => void;
}

export function ReviewPanel({ review, onShow, onShorter }: Props): JSX.Element {
  const { length, mistakes, unproved } = review;
  const lost = mistakes.reduce((sum, mistake) => sum + mistake.cost, 0);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => reveal(heading.current), [review]);
  const verdict = lost ? `${lost} lost` : unproved ? "no shortcut found" : "no mistakes";
  return (
    <section class="panel review" aria-label="Review">
      <h2 ref={heading}>{`${counted(length, "move")}, ${verdict}`}</h2>
      {unproved > 0 && (
        <p class="aside">
          {unproved === length
            ? "No move could"
            : `${counted(unproved, "move")} at the start could not`}{" "}
          be judged on its own: the goal was too far to prove.
        </p>
      )}
      {lost > 0 && (
        <>
          <Button onClick={onShorter}>Show the shorter route</Button>
          <ul>
            {mistakes.map((mistake) => (
              <li>
                <button type="button" onClick={() => onShow(mistake.move)}>
                  {wording(mistake)} <small>{mistake.cost} lost</small>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
