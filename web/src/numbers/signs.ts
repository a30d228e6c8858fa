/** The signs that are tapped. They only write an expression: the library says if it is allowed. */

import { joined } from "./engine/instant";
import type { Game } from "./engine/types";
import { bracketed } from "./typeset";

export type Sign = {
  name: string;
  face: string;
  keys: string[];
  /** The extra that allows it. */
  extra?: string;
} & (
  { between: (first: string, second: string) => string } | { around: (operand: string) => string }
);

function infix(key: string): (first: string, second: string) => string {
  const operand = (text: string) => (/^(\d+!|sqrt\(\d+\))$/.test(text) ? text : bracketed(text));
  return (first, second) => operand(first) + key + operand(second);
}

const SIGNS: Sign[] = [
  { name: "Plus", face: "+", keys: ["+"], between: infix("+") },
  { name: "Minus", face: "−", keys: ["-"], between: infix("-") },
  { name: "Times", face: "×", keys: ["*", "x"], between: infix("*") },
  { name: "Divided by", face: "÷", keys: ["/", ":"], between: infix("/") },
  { name: "To the power of", face: "^", keys: ["^"], extra: "power", between: infix("^") },
  { name: "Join to", face: "join", keys: ["j"], extra: "join", between: joined },
  {
    name: "Factorial",
    face: "!",
    keys: ["!"],
    extra: "factorial",
    around: (it) => `${bracketed(it)}!`,
  },
  { name: "Square root", face: "√", keys: ["r"], extra: "root", around: (it) => `sqrt(${it})` },
  {
    name: "Decimal point",
    face: ".",
    keys: ["."],
    extra: "point",
    around: (it) => `.${bracketed(it)}`,
  },
  { name: "Negative", face: "±", keys: ["n"], extra: "minus", around: (it) => `-${bracketed(it)}` },
];

export function signsOf({ allow }: Game): Sign[] {
  return SIGNS.filter(({ extra }) => !extra || allow.split(",").includes(extra));
}
