import { messageOf } from "../text";
import type { Jobs, Progress, Reply, Request } from "./messages";

/** WebAssembly never gives memory back, so a worker that has grown past this isn't kept idle. */
const IDLE_BYTES = 32e6;

interface Service {
  jobs: Jobs;
  start: (module: WebAssembly.Module) => { memory: WebAssembly.Memory };
  /** Whether its memory holds something that later jobs need. */
  keepsTables?: boolean;
}

/** Makes this worker run a module's jobs. */
export function serve({ jobs, start, keepsTables }: Service): void {
  const reply = (message: Reply) => postMessage(message);
  let memory: WebAssembly.Memory;

  // The WebAssembly looks this up by name.
  Object.assign(globalThis, {
    reportProgress(json: string) {
      reply({ kind: "progress", progress: JSON.parse(json) as Progress });
    },
  });

  onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
    if (data instanceof WebAssembly.Module) {
      ({ memory } = start(data));
      return;
    }
    const isLarge = () => !keepsTables && memory.buffer.byteLength > IDLE_BYTES;
    try {
      const output = jobs[data.name]!(data.input as never);
      reply({ kind: "done", output, isSpent: isLarge() });
    } catch (error) {
      const crashed = error instanceof WebAssembly.RuntimeError;
      const message = crashed
        ? "The solver stopped, perhaps for lack of memory."
        : messageOf(error);
      reply({ kind: "failed", message, isSpent: crashed || isLarge() });
    }
  };
}
