import { useState } from "preact/hooks";

export interface Kept<Owner, Value> {
  of: (owner: Owner) => Value;
  update: (owner: Owner, change: (value: Value) => Value) => void;
}

/** State for each of many owners, such as the moves on each puzzle that Back can return to. */
export function useKept<Owner extends object, Value>(initial: Value): Kept<Owner, Value> {
  const [{ values }, setState] = useState({ values: new WeakMap<Owner, Value>() });
  const of = (owner: Owner) => values.get(owner) ?? initial;
  return {
    of,
    update: (owner, change) => setState({ values: values.set(owner, change(of(owner))) }),
  };
}
