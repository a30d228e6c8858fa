import init from "../../../generated/tiles";
import address from "../../../generated/tiles_bg.wasm?url";
import { Engine } from "../../engine/client";
import type { Job } from "../../ui/use-job";
import type { jobs } from "./jobs";

export type TilesJob = Job<typeof jobs>;

export const tilesEngine = new Engine<typeof jobs>({
  address,
  makeWorker: () => new Worker(new URL("./worker.ts", import.meta.url)),
  start: (module) => init({ module_or_path: module }),
});
