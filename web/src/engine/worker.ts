import { initSync, prepareTables } from "../../generated/parlour_wasm";
import { messageOf } from "../text";
import { jobs, type Reply, type Request } from "./jobs";
import type { Progress } from "./types";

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
    initSync({ module: data });
    prepareTables();
    return;
  }
  const { name, input } = data;
  try {
    reply({ kind: "done", output: jobs[name](input as never) });
  } catch (error) {
    const crashed = error instanceof WebAssembly.RuntimeError;
    const message = crashed ? "The solver stopped, perhaps for lack of memory." : messageOf(error);
    reply({ kind: "failed", message });
  }
};
