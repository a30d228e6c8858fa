/** The calls that need no search, and so run on the page's own thread. Bad input throws. */

import * as wasm from "../../../generated/numbers";
import { randomSeed } from "../../engine/seed";
import type { Game, Hand, Judgement } from "./types";

export { joined, readTargets } from "../../../generated/numbers";

export function readHand(numbers: string, target: string, { rules, allow }: Game): Hand {
  return JSON.parse(wasm.readHand(numbers, target, rules, allow)) as Hand;
}

/** A hand to begin with. Other deals may search for a while, and belong to the worker. */
export function firstHand(): Hand {
  return JSON.parse(wasm.dealHand("24", "", undefined, randomSeed())) as Hand;
}

/** A hand as the module's functions take it. */
export function asked(hand: Hand): [text: string, rules: string, allow: string] {
  return [`${hand.numbers.join(" ")} = ${hand.target}`, hand.rules, hand.allow];
}

export function judge(hand: Hand, answer: string): Judgement {
  return JSON.parse(wasm.judge(...asked(hand), answer)) as Judgement;
}

export function evaluate(hand: Hand, expression: string): string {
  return wasm.evaluate(...asked(hand), expression);
}
