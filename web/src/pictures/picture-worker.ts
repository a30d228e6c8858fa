import { initSync } from "../../generated/pictures";
import { serve } from "../engine/serve";
import { jobs } from "./jobs";

serve({ jobs, start: (module) => initSync({ module }) });
