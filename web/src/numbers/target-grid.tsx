import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { reveal } from "../ui/motion";
import type { HandSolution } from "./engine/types";
import { typeset, typesetNumber } from "./typeset";
import type { Challenge } from "./use-challenge";

interface Props {
  challenge: Challenge;
  target: string;
  /** The solver's own, once they have been asked for. */
  solutions?: HandSolution[];
  onTarget: (target: string) => void;
}

export function TargetGrid({ challenge, target, solutions, onTarget }: Props): JSX.Element {
  const { targets, answers } = challenge;
  const made = targets.filter((it) => it in answers).length;
  const isMissing = (place: number) => solutions?.[place]?.status === "unsolvable";
  const note = solutions?.find((solution) => solution.note)?.note;
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => reveal(list.current?.children[2] ?? list.current), [solutions]);
  return (
    <section class="panel" aria-label="Targets">
      <h2>{`${made} of ${targets.length} made`}</h2>
      <div class="targets">
        {targets.map((it, place) => (
          <button
            type="button"
            aria-label={`Target ${it}${it in answers ? ", made" : isMissing(place) ? ", no solution" : ""}`}
            aria-pressed={it === target}
            data-made={it in answers || undefined}
            data-missing={isMissing(place) || undefined}
            onClick={() => onTarget(it)}
          >
            {typesetNumber(it)}
          </button>
        ))}
      </div>
      <p class="aside">
        {target in answers
          ? `Your ${typesetNumber(target)}: ${answers[target]}`
          : "Pick a target, or just answer: whichever number you make is filled in."}
      </p>
      {solutions && (
        <ul ref={list} class="solutions" aria-label="A solution for each target">
          {solutions.map(({ target, status, expression }) => (
            <li>
              <b>{typesetNumber(target)}</b>
              {status === "solved"
                ? typeset(expression!)
                : status === "limit"
                  ? "Undecided"
                  : "No solution"}
            </li>
          ))}
        </ul>
      )}
      {note && <p class="aside">Note: {note}.</p>}
    </section>
  );
}
