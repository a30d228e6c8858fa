/** The signs that schools use, in place of a keyboard's. The checker reads both. */

export function typesetNumber(number: string): string {
  return number.replace("-", "−");
}

/** An operand that is more than a numeral needs brackets. */
export function bracketed(operand: string): string {
  return /^\d*\.?\d+$/.test(operand) ? operand : `(${operand})`;
}

const SIGNS: Record<string, string> = { "+": "+", "-": "−", "*": "×", "/": "÷" };

function finished(text: string): string {
  return text
    .replaceAll("-", "−")
    .replace(/sqrt\((\d*\.?\d+)\)/g, "√$1")
    .replaceAll("sqrt", "√");
}

export function typeset(expression: string): string {
  return finished(expression.replace(/(?<=[\d)!])[-+*/]/g, (key) => ` ${SIGNS[key]} `));
}

/** One operation, in which only a sign has spaces round it, and a fraction's stroke has none. */
export function typesetStep(operation: string): string {
  return finished(operation.replace(/(?<= )[-+*/](?= )/g, (key) => SIGNS[key]!));
}
