import * as glue from "../../../target/first-view/neuromata.js";
import { analysisJobs } from "../worker/analysis-jobs.js";
import { serve } from "../worker/serve.js";

// Only the jobs that the first view asks for are ever run on this subset of the core.
serve(glue.initSync, analysisJobs(/** @type {import("../engine.js").Core["Automaton"]} */ (glue.Automaton)));
