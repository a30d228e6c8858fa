import { useState } from "preact/hooks";

/** State that belongs to `owner`, such as the moves made on a puzzle. A new owner starts afresh. */
export function useStateFor<Value>(
  owner: unknown,
  initial: Value,
): [Value, (value: Value) => void] {
  const [state, setState] = useState({ owner, value: initial });
  return [state.owner === owner ? state.value : initial, (value) => setState({ owner, value })];
}
