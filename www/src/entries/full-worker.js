import { Automaton, initSync } from "../../../pkg/neuromata.js";
import { analysisJobs } from "../worker/analysis-jobs.js";
import { learningJobs } from "../worker/learning-jobs.js";
import { serve } from "../worker/serve.js";

serve(initSync, { ...analysisJobs(Automaton), ...learningJobs });
