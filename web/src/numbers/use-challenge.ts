/** A run of targets for one hand, as in four fours. It takes days, so the browser keeps it. */

import { useMemo } from "preact/hooks";
import { readable } from "../ui/fault";
import { useStateFor } from "../ui/use-state-for";
import { judge, readTargets } from "./engine/instant";
import type { Hand } from "./engine/types";

/** The player's answer for each target. */
type Answers = Record<string, string>;

export interface Challenge {
  targets: string[];
  answers: Answers;
  /** The next target that has no answer yet. */
  nextAfter: (target: string) => string;
  /** Keeps an answer if `made` is one of the targets, and returns whether it is. */
  score: (answer: string, made: string) => boolean;
}

/** Version 1 holds a JSON object, from each target to its answer. */
function keyOf({ numbers, rules, allow }: Hand): string {
  return `parlour-targets-v1 ${numbers.join(",")} ${rules} ${allow}`;
}

function stored(hand: Hand): Answers {
  const read = () =>
    Object.entries(JSON.parse(localStorage.getItem(keyOf(hand)) ?? "{}") as Answers);
  const isRight = ([target, answer]: [string, string]) =>
    readable(() => /\d/.test(answer) && judge({ ...hand, target }, answer).status === "right");
  return Object.fromEntries((readable(read) ?? []).filter(isRight));
}

export function useChallenge(hand: Hand): Challenge {
  const targets = useMemo(() => (hand.targets ? readTargets(hand.targets) : []), [hand]);
  const before = useMemo(() => (hand.targets ? stored(hand) : {}), [hand]);
  const [answers, setAnswers] = useStateFor(hand, before);
  return {
    targets,
    answers,
    nextAfter(target) {
      const later = targets.slice(targets.indexOf(target) + 1);
      return [...later, ...targets].find((it) => !(it in answers)) ?? target;
    },
    score(answer, made) {
      // "No solution" may be right too, but it makes nothing.
      if (!targets.includes(made) || !/\d/.test(answer)) return false;
      // Another tab may have added some. Where storage is blocked, they last until the page closes.
      const all = { ...stored(hand), ...answers, [made]: answer };
      readable(() => localStorage.setItem(keyOf(hand), JSON.stringify(all)));
      setAnswers(all);
      return true;
    },
  };
}
