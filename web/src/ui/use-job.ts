import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import type { Jobs, Progress } from "../engine/messages";

export type JobState =
  | { kind: "idle" | "cancelled" }
  | { kind: "running"; title: string; progress: Progress }
  | { kind: "failed"; message: string };

export interface JobControl {
  state: JobState;
  /** Stops the work and says so. */
  cancel(): void;
  /** Stops the work, throws away what it had found, and clears what was said of it. */
  forget(): void;
  /** Clears what was said of work that has ended. */
  dismiss(): void;
  fail(message: string): void;
}

export interface Job<Own extends Jobs> extends JobControl {
  /** `onStopped` gets all that the work had reported, if it is cancelled, replaced or fails. */
  start<Name extends keyof Own & string>(
    title: string,
    name: Name,
    input: Parameters<Own[Name]>[0],
    onDone: (output: ReturnType<Own[Name]>) => void,
    onStopped?: (progress: Progress) => void,
  ): void;
}

const IDLE: JobState = { kind: "idle" };

/** Work in a worker. It is forgotten when one of `subjects` changes, as its result would be stale. */
export function useJob<Own extends Jobs>(engine: Engine<Own>, subjects: unknown[]): Job<Own> {
  const [state, setState] = useState(IDLE);
  const inHand = useRef<{ stop: () => void; isWanted: boolean } | undefined>(undefined);

  function forget() {
    if (inHand.current) inHand.current.isWanted = false;
    inHand.current?.stop();
    setState(IDLE);
  }

  useLayoutEffect(() => forget, subjects);

  const fail = (message: string) => setState({ kind: "failed", message });
  return {
    state,
    fail,
    forget,
    dismiss: () => setState((state) => (state.kind === "running" ? state : IDLE)),
    start(title, name, input, onDone, onStopped) {
      let known: Progress = {};
      function show(progress: Progress) {
        // A report on tables says nothing of the solution or the bound, which still hold.
        known = { ...known, table: undefined, fraction: undefined, ...progress };
        setState({ kind: "running", title, progress: known });
      }
      const stop = engine.submit(
        { name, input },
        {
          progress: show,
          failed(message) {
            fail(message);
            onStopped?.(known);
          },
          dropped() {
            setState(own.isWanted ? { kind: "cancelled" } : IDLE);
            if (own.isWanted) onStopped?.(known);
          },
          done(output) {
            setState(IDLE);
            onDone(output as ReturnType<Own[typeof name]>);
          },
        },
      );
      const own = (inHand.current = { stop, isWanted: true });
      show({});
    },
    cancel: () => inHand.current?.stop(),
  };
}
