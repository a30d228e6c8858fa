import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { submit } from "../engine/client";
import type { Input, JobName, Output } from "../engine/jobs";
import type { Progress } from "../engine/types";

export type JobState =
  | { kind: "idle" | "cancelled" }
  | { kind: "running"; title: string; progress: Progress }
  | { kind: "failed"; message: string };

export interface Job {
  state: JobState;
  start<Name extends JobName>(
    title: string,
    name: Name,
    input: Input<Name>,
    onDone: (output: Output<Name>) => void,
  ): void;
  /** Stops the work and says so. */
  cancel(): void;
  /** Stops the work, and clears what was said of it. */
  forget(): void;
  fail(message: string): void;
}

const IDLE: JobState = { kind: "idle" };

/** Work in the worker. It is dropped when one of `subjects` changes, as its result would be stale. */
export function useJob(subjects: unknown[]): Job {
  const [state, setState] = useState(IDLE);
  const stop = useRef<(() => void) | undefined>(undefined);

  function forget() {
    stop.current?.();
    setState(IDLE);
  }

  useLayoutEffect(() => forget, subjects);

  const fail = (message: string) => setState({ kind: "failed", message });
  return {
    state,
    fail,
    forget,
    start(title, name, input, onDone) {
      const show = (progress: Progress) => setState({ kind: "running", title, progress });
      stop.current = submit(
        { name, input },
        {
          progress: show,
          failed: fail,
          dropped: () => setState(IDLE),
          done(output) {
            setState(IDLE);
            onDone(output as Output<typeof name>);
          },
        },
      );
      show({});
    },
    cancel() {
      stop.current?.();
      setState({ kind: "cancelled" });
    },
  };
}
