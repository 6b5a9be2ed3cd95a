import { initSync } from "#core";
import { analysisJobs } from "../engine/analysis-jobs.js";
import { serve } from "../engine/serve.js";
import { exerciseJobs } from "../features/exercise/jobs.js";
import { readFile } from "../features/files/reading.js";
import { inspectionJobs } from "../features/inspect/jobs.js";
import { learningJobs } from "../features/learn/jobs.js";
import { experimentJobs } from "../features/size/experiment/jobs.js";
import { smallestJobs } from "../features/size/smallest/jobs.js";

const jobs = {
  ...analysisJobs,
  ...learningJobs,
  ...inspectionJobs,
  ...smallestJobs,
  ...experimentJobs,
  ...exerciseJobs,
  readFile,
};

/** @typedef {typeof jobs} Jobs */

serve(initSync, jobs);
