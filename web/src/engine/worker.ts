import { initSync } from "../../generated/parlour_wasm";
import { messageOf } from "../text";
import { jobs, type Reply, type Request } from "./jobs";
import type { Progress } from "./types";

let memory: WebAssembly.Memory;

function reply(message: Reply): void {
  postMessage(message);
}

// The WebAssembly looks this up by name.
Object.assign(globalThis, {
  reportProgress(json: string) {
    reply({ kind: "progress", progress: JSON.parse(json) as Progress });
  },
});

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) {
    memory = initSync({ module: data }).memory;
    return;
  }
  const { name, input } = data;
  try {
    const output = jobs[name](input as never);
    reply({ kind: "done", output, memoryBytes: memory.buffer.byteLength });
  } catch (error) {
    const crashed = error instanceof WebAssembly.RuntimeError;
    const message = crashed ? "The solver stopped, perhaps for lack of memory." : messageOf(error);
    reply({ kind: "failed", message });
  }
};
