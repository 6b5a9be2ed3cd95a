// Each feature at three sizes on hard inputs: in Rust, through the package, and on the page.
import { FEATURES, jobsFor } from "./feature-inputs.js";
import { inBrowser, median, natively, printTable, seed, shown } from "./harness.js";
import { hasPage, timeOnPage } from "./features-on-page.js";

/** Each needs a fresh page, which takes far longer than most jobs. */
const JOBS_ON_PAGE = 3;

/**
 * The median, and in brackets the time that the slowest tenth take at least.
 * An input that is refused has no time.
 */
function summary(times) {
  if (times.includes(null)) return "refused";
  const rounded = (time) => shown(Number(time.toPrecision(2)));
  const slowestTenth = times.toSorted((a, b) => b - a).slice(0, Math.ceil(times.length / 10));
  return `${rounded(median(times))} (${rounded(slowestTenth.at(-1))})`;
}

export async function features() {
  const rows = [];
  for (const [name, { sizes }] of Object.entries(FEATURES)) {
    if (!name.match(process.env.NEUROMATA_FEATURES ?? "")) continue;
    for (const size of sizes) {
      const jobs = jobsFor(name, size, seed);
      const rust = natively(jobs.map((job) => ({ feature: job })));
      const inPackage = await inBrowser("features", { name, size, seed });
      const onPage = hasPage(jobs[0]) ? await timeOnPage(jobs.slice(0, JOBS_ON_PAGE)) : undefined;
      rows.push({
        Feature: name,
        Size: size,
        Rust: summary(rust),
        Package: summary(inPackage),
        "Its mean": inPackage.reduce((sum, time) => sum + time) / jobs.length,
        Page: onPage && summary(onPage),
      });
    }
  }
  printTable("Features, ms: the median (and the slowest tenth)", rows);
}
