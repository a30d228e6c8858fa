import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Progress } from "../engine/messages";
import { counted } from "../text";
import { Button } from "./button";
import { Notice } from "./notice";
import type { JobControl } from "./use-job";

/** Work that ends sooner than this shows nothing, so that the page doesn't flicker. */
const DELAY_MS = 200;

function describe({ table, lowerBound, length }: Progress): string {
  if (table) return "Building tables";
  if (length) return `Best so far: ${counted(length, "move")}`;
  return lowerBound ? `It takes at least ${counted(lowerBound, "move")}` : "Working";
}

/** A job's progress with a button to cancel it, or how it went wrong. */
export function JobStatus({ job, aside }: { job: JobControl; aside?: string }): JSX.Element {
  const { state } = job;
  const isRunning = state.kind === "running";
  const [isSlow, setSlow] = useState(false);

  useEffect(() => {
    setSlow(false);
    if (!isRunning) return;
    const timer = setTimeout(() => setSlow(true), DELAY_MS);
    return () => clearTimeout(timer);
  }, [isRunning]);

  return (
    <div class="live" aria-live="polite">
      {state.kind === "running" && isSlow && (
        <div class="notice plain busy">
          <div>
            <strong>{state.title}</strong>
            <p aria-live="off">{[describe(state.progress), aside].join(" ")}</p>
          </div>
          <Button onClick={() => job.cancel()}>Cancel</Button>
          <Bar label={state.title} fraction={state.progress.fraction} />
        </div>
      )}
      {(state.kind === "cancelled" || state.kind === "failed") && (
        <Notice tone={state.kind === "failed" ? "bad" : "plain"} onClose={() => job.dismiss()}>
          {state.kind === "failed" ? state.message : "Cancelled."}
        </Notice>
      )}
    </div>
  );
}

function Bar({ label, fraction }: { label: string; fraction?: number }): JSX.Element {
  const percent = fraction === undefined ? undefined : Math.round(fraction * 100);
  return (
    <div class="bar" role="progressbar" aria-live="off" aria-label={label} aria-valuenow={percent}>
      <span style={{ width: `${percent ?? 30}%` }} />
    </div>
  );
}
