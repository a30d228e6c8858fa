import { sentence } from "../text";
import type { Judgement } from "./engine/types";
import { typesetNumber } from "./typeset";

export interface Verdict {
  tone: "good" | "bad" | "plain";
  title: string;
  text: string;
}

/** The checker's judgement, in words for a player. */
export function verdictOf(judgement: Judgement, target: string): Verdict {
  const { status, reason = "", value, isClosest, left, solvable } = judgement;
  const aim = typesetNumber(target);
  if (status === "right") return { tone: "good", title: "That’s right", text: "" };
  if (isClosest) {
    const text = `There is no solution, and nothing is nearer to ${aim} than ${value}.`;
    return { tone: "good", title: "As close as it gets", text };
  }
  if (left) {
    const outlook =
      solvable === undefined ? "" : `, which ${solvable ? "can still" : "can’t"} make ${aim}`;
    const text = `It leaves ${left.map(typesetNumber).join(", ")}${outlook}.`;
    return { tone: "plain", title: "True so far, but not finished", text };
  }
  return status === "limit"
    ? { tone: "plain", title: "Not settled", text: sentence(reason) }
    : { tone: "bad", title: "Not quite", text: sentence(reason) };
}
