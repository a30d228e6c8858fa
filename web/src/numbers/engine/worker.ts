import { initSync } from "../../../generated/numbers";
import { serve } from "../../engine/serve";
import { jobs } from "./jobs";

serve({ jobs, start: (module) => initSync({ module }) });
