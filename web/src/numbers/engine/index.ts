import init from "../../../generated/numbers";
import address from "../../../generated/numbers_bg.wasm?url";
import { Engine } from "../../engine/client";
import type { Job } from "../../ui/use-job";
import type { jobs } from "./jobs";

export type NumbersJob = Job<typeof jobs>;

export const numbersEngine = new Engine<typeof jobs>({
  address,
  makeWorker: () => new Worker(new URL("./worker.ts", import.meta.url)),
  start: (module) => init({ module_or_path: module }),
});
