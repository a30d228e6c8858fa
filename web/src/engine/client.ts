/**
 * Runs one job at a time in the worker. A new job replaces the one in hand.
 *
 * A busy worker hears no messages, and shared memory needs headers that static hosts don't send.
 * So the only way to stop a job is to end the worker, and its tables go with it.
 */

import type { Reply, Request } from "./jobs";
import type { Progress } from "./types";

/** An unwanted job gets this long to end by itself, which saves the tables. */
const GRACE_MS = 500;

export interface Listener {
  progress(progress: Progress): void;
  done(output: unknown): void;
  failed(message: string): void;
  /** The job was cancelled or replaced. */
  dropped(): void;
}

interface Job {
  request: Request;
  /** Absent once the job is unwanted. */
  listener?: Listener;
}

/** Absent until it is compiled, which is before any job. */
let module: WebAssembly.Module | undefined;
let worker: Worker | undefined;
let running: Job | undefined;
let waiting: Job | undefined;

/** Starts the worker while the module loads, since that takes a browser just as long. */
export async function prepareWorker(compiling: Promise<WebAssembly.Module>): Promise<void> {
  worker = spawn();
  module = await compiling;
  worker?.postMessage(module);
}

/** Starts a job, and returns a function that cancels it. */
export function submit(request: Request, listener: Listener): () => void {
  drop(waiting);
  drop(running);
  const job = { request, listener };
  waiting = job;
  startNext();
  return () => drop(job);
}

function spawn(): Worker {
  const spawned = new Worker(new URL("./worker.ts", import.meta.url));
  spawned.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
  spawned.onerror = () =>
    receive({ kind: "failed", message: "The solver couldn’t start. Reload the page." });
  if (module) spawned.postMessage(module);
  return spawned;
}

function endWorker(): void {
  if (!worker) return;
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  worker = undefined;
}

function startNext(): void {
  if (running || !waiting) return;
  [running, waiting] = [waiting, undefined];
  worker ??= spawn();
  worker.postMessage(running.request);
}

function receive(reply: Reply): void {
  const listener = running?.listener;
  if (reply.kind === "progress") return listener?.progress(reply.progress);
  if (reply.kind === "failed") endWorker();
  if (running) running.listener = undefined;
  running = undefined;
  startNext();
  if (reply.kind === "failed") listener?.failed(reply.message);
  else listener?.done(reply.output);
}

function drop(job: Job | undefined): void {
  if (!job?.listener) return;
  job.listener.dropped();
  job.listener = undefined;
  if (job === waiting) waiting = undefined;
  setTimeout(() => {
    if (job !== running) return;
    running = undefined;
    endWorker();
    startNext();
  }, GRACE_MS);
}
