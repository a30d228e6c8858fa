/**
 * Runs one job at a time in a module's worker. A new job replaces the one in hand.
 *
 * A busy worker hears no messages, and shared memory needs headers that static hosts don't send.
 * So the only way to stop a job is to end the worker, and its tables go with it.
 */

import type { Jobs, Progress, Reply, Request } from "./messages";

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

interface Parts {
  address: string;
  makeWorker: () => Worker;
  /** Starts the module on the page's own thread too, for the calls that need no search. */
  start?: (module: WebAssembly.Module) => Promise<unknown>;
}

export class Engine<Own extends Jobs> {
  /** Only its type is used. */
  declare readonly jobs: Own;
  private loading?: Promise<void>;
  private module?: WebAssembly.Module;
  private worker?: Worker;
  private running?: Job;
  private waiting?: Job;

  constructor(private readonly parts: Parts) {}

  /** Fetches and compiles the module, once. It must have ended before any job. */
  load(): Promise<void> {
    return (this.loading ??= this.compile().catch((error: unknown) => {
      this.loading = undefined;
      this.endWorker();
      throw error;
    }));
  }

  /** Starts a job, and returns a function that cancels it. */
  submit(request: Request, listener: Listener): () => void {
    this.drop(this.waiting);
    this.drop(this.running);
    const job = { request, listener };
    this.waiting = job;
    this.startNext();
    return () => this.drop(job);
  }

  private async compile(): Promise<void> {
    // A worker takes a browser as long to start as the module does to load.
    this.worker = this.spawn();
    // Compiling from a stream would need a MIME type that not every static host sends.
    const response = await fetch(this.parts.address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    this.module = await WebAssembly.compile(await response.arrayBuffer());
    this.worker?.postMessage(this.module);
    await this.parts.start?.(this.module);
  }

  private spawn(): Worker {
    const worker = this.parts.makeWorker();
    const message = "The solver couldn’t start. Reload the page.";
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    worker.onerror = () => this.receive({ kind: "failed", message, isSpent: true });
    if (this.module) worker.postMessage(this.module);
    return worker;
  }

  private endWorker(): void {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
    this.worker = undefined;
  }

  private startNext(): void {
    if (this.running || !this.waiting) return;
    [this.running, this.waiting] = [this.waiting, undefined];
    this.worker ??= this.spawn();
    this.worker.postMessage(this.running.request);
  }

  private receive(reply: Reply): void {
    const listener = this.running?.listener;
    if (reply.kind === "progress") return listener?.progress(reply.progress);
    if (reply.isSpent) this.endWorker();
    if (this.running) this.running.listener = undefined;
    this.running = undefined;
    this.startNext();
    if (reply.kind === "failed") listener?.failed(reply.message);
    else listener?.done(reply.output);
  }

  private drop(job: Job | undefined): void {
    if (!job?.listener) return;
    job.listener.dropped();
    job.listener = undefined;
    if (job === this.waiting) this.waiting = undefined;
    setTimeout(() => {
      if (job !== this.running) return;
      this.running = undefined;
      this.endWorker();
      this.startNext();
    }, GRACE_MS);
  }
}
