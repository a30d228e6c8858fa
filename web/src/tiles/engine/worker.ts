import { initSync, prepareTables } from "../../../generated/tiles";
import { serve } from "../../engine/serve";
import { jobs } from "./jobs";

serve({
  jobs,
  keepsTables: true,
  start(module) {
    const started = initSync({ module });
    prepareTables();
    return started;
  },
});
