/** The signs that schools use, in place of a keyboard's. The checker reads both. */

export const OPERATORS = [
  { key: "+", sign: "+", name: "Plus" },
  { key: "-", sign: "−", name: "Minus" },
  { key: "*", sign: "×", name: "Times" },
  { key: "/", sign: "÷", name: "Divided by" },
] as const;

export function sign(key: string): string {
  return OPERATORS.find((operator) => operator.key === key)?.sign ?? key;
}

export function typesetNumber(number: string): string {
  return number.replace("-", "−");
}

/** An operand that is more than digits needs brackets. */
export function bracketed(operand: string): string {
  return /^\d+$/.test(operand) ? operand : `(${operand})`;
}

export function typeset(expression: string): string {
  return expression
    .replace(/([\d)])([-+*/])/g, (_, before: string, key: string) => `${before} ${sign(key)} `)
    .replaceAll("-", "−");
}

export function operation([first, second]: [string, string], key: string): string {
  return `${bracketed(typesetNumber(first))} ${sign(key)} ${bracketed(typesetNumber(second))}`;
}
