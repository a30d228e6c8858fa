import type { JSX } from "preact";
import { counted, sentence } from "../text";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { useStateFor } from "../ui/use-state-for";
import type { Hand, HandSolution, Hint } from "./engine/types";
import { typeset, typesetNumber, typesetStep } from "./typeset";

const LISTED_AT_ONCE = 100;

/** The library ranks answers by elegance for hands of up to this many numbers. */
const RANKED_NUMBERS = { plain: 6, withExtras: 5 };

interface Props {
  solution: HandSolution;
  target: string;
}

function Failure({ result, target }: { result: Hint | HandSolution; target: string }): JSX.Element {
  return result.limit ? (
    <Notice tone="plain" title="No answer was found">
      The search ran out of {result.limit}, so there may still be one.
      {"solutions" in result && " Solve, which looks for just one, needs far less."}
    </Notice>
  ) : (
    <Notice tone="plain" title={result.note ? "No solution was found" : "No solution"}>
      {result.note ? sentence(result.note) : `It is proved that these cards can’t make ${target}.`}
    </Notice>
  );
}

/** What to do next with the cards on the table. */
export function HintNotice({ hint, target }: { hint: Hint; target: string }): JSX.Element {
  const { status, limit, closest, reached, next, isDeadEnd, isPartial } = hint;
  if (reached) {
    return (
      <Notice tone="good" title="As close as it gets">
        There is no solution, and nothing is nearer to {target} than your {reached}.
      </Notice>
    );
  }
  if (limit || (status !== "solved" && !closest)) return <Failure result={hint} target={target} />;
  const aim = closest ?? target;
  const advice = next
    ? `Try ${typesetStep(next)}${next.endsWith("!") ? "" : "."}`
    : !isDeadEnd
      ? `The cards already show ${aim}.`
      : isPartial
        ? `Join digits or use a point, or else undo a step: nothing else makes ${aim} from here.`
        : `The cards that are left can’t make ${aim}. Undo a step.`;
  const title = closest
    ? `No solution: the closest is ${closest}`
    : isDeadEnd && !isPartial
      ? "A dead end"
      : "Hint";
  return (
    <Notice tone="plain" title={title}>
      {advice}
    </Notice>
  );
}

export function SolutionPanel({ solution, target, hand }: Props & { hand: Hand }): JSX.Element {
  const { expression, closest, steps, solutions } = solution;
  if (!expression) return <Failure result={solution} target={target} />;
  if (solutions?.length) return <SolutionList solution={solution} target={target} />;
  const isRanked = hand.numbers.length <= RANKED_NUMBERS[hand.allow ? "withExtras" : "plain"];
  const title = isRanked ? "The most elegant solution" : "A solution";
  return (
    <section class="panel" aria-label="Solution">
      <h2>{closest ? `No solution: the closest is ${closest}` : title}</h2>
      <p class="expression">
        {typeset(expression)} =&nbsp;{closest ?? target}
      </p>
      {steps.length > 0 && (
        <ol class="steps">
          {steps.map((step) => (
            <li>
              <span>
                {typesetStep(step.operation)} = <b>{typesetNumber(step.result)}</b>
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
      <ol class="solutions" aria-live="off" aria-label="Most elegant first">
        {solutions.slice(0, shown).map((expression) => (
          <li>{typeset(expression)}</li>
        ))}
      </ol>
      {shown < solutions.length && (
        <Button onClick={() => setShown(2 * shown)}>{`Show more than these ${shown}`}</Button>
      )}
    </section>
  );
}
