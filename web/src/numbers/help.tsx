import type { JSX } from "preact";
import type { HandSolution } from "../engine/types";
import { counted } from "../text";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { useStateFor } from "../ui/use-state-for";
import { operation, typeset, typesetNumber } from "./typeset";

const LISTED_AT_ONCE = 100;

/** The library ranks answers by elegance for hands of up to this many numbers. */
const RANKED_NUMBERS = 6;

interface Props {
  solution: HandSolution;
  target: string;
}

function Failure({ solution, target }: Props): JSX.Element {
  return solution.status === "limit" ? (
    <Notice tone="plain" title="No answer was found">
      The search ran out of {solution.limit}, so there may still be one.
      {solution.solutions && " Solve, which looks for just one, needs far less."}
    </Notice>
  ) : (
    <Notice tone="plain" title="No solution">
      It is proved that these cards can’t make {target}.
    </Notice>
  );
}

/** The next step from the cards on the table. `strayed` is whether the player has changed them. */
export function HintNotice({
  solution,
  target,
  strayed,
}: Props & { strayed: boolean }): JSX.Element {
  const [step] = solution.steps;
  if (solution.status === "unsolvable" && strayed) {
    return (
      <Notice tone="plain" title="A dead end">
        The cards that are left can’t make {target}. Undo a step.
      </Notice>
    );
  }
  if (solution.status !== "solved") return <Failure solution={solution} target={target} />;
  return (
    <Notice tone="plain" title="Hint">
      {step ? `Try ${operation(step.operands, step.operator)}.` : `A card already shows ${target}.`}
    </Notice>
  );
}

export function SolutionPanel({ solution, target, cards }: Props & { cards: number }): JSX.Element {
  const { expression, closest, steps, solutions } = solution;
  if (!expression) return <Failure solution={solution} target={target} />;
  if (solutions?.length) return <SolutionList solution={solution} target={target} />;
  const title = cards <= RANKED_NUMBERS ? "The most elegant solution" : "A solution";
  return (
    <section class="panel" aria-label="Solution">
      <h2>{closest ? `No solution: the closest is ${closest}` : title}</h2>
      <p class="expression">
        {typeset(expression)} = {closest ?? target}
      </p>
      {steps.length > 0 && (
        <ol class="steps">
          {steps.map((step) => (
            <li>
              <span>
                {operation(step.operands, step.operator)} = <b>{typesetNumber(step.result)}</b>
              </span>
              {step.left.length > 1 && (
                <small>leaves {step.left.map(typesetNumber).join(", ")}</small>
              )}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

function SolutionList({ solution }: Props): JSX.Element {
  const { solutions = [], limit } = solution;
  const [shown, setShown] = useStateFor(solution, LISTED_AT_ONCE);
  return (
    <section class="panel" aria-label="Solutions">
      <h2>{counted(solutions.length, "distinct solution")}</h2>
      {limit && <p>The search ran out of {limit}, so there may be more.</p>}
      <ol class="solutions scroller" tabIndex={0} aria-live="off" aria-label="Most elegant first">
        {solutions.slice(0, shown).map((expression) => (
          <li>{typeset(expression)}</li>
        ))}
      </ol>
      {shown < solutions.length && <Button onClick={() => setShown(2 * shown)}>Show more</Button>}
    </section>
  );
}
