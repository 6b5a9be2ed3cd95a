// The rows that look wrong, and the methods side by side.
/** @import { FullSession } from "../../session.js" */
/** @import { Result } from "./training.js" */
/** @import { learningJobs } from "./jobs.js" */
import { html, nothing } from "lit";
import { button } from "../../ui/controls.js";
import { figure } from "../../ui/figure.js";
import { table } from "../../ui/table.js";
import { shortened } from "../../ui/phrases.js";
import { nameOfStage } from "./methods.js";
import { blamesLabels, inSeconds, labelName, spelled } from "./report.js";

/** @typedef {ReturnType<typeof learningJobs.compareMethods>["rows"][number]} Row */

/**
 * @param {FullSession} session
 * @param {Result} result
 */
export function suspectsFigure(session, result) {
  const { suspects, heldOut } = result;
  if (!suspects.length) return nothing;
  const isFile = !session.jobs.training.data?.target;
  const named = (/** @type {string} */ label) => labelName(result, label);
  const row = (/** @type {number} */ index) => {
    const { line, word, label, expected, wrong } = suspects[index];
    const more = wrong > 1 ? ` (and ${wrong - 1} more)` : "";
    return [
      line,
      html`<code>${shortened(spelled(session, word), 80)}</code>`,
      named(label) + more,
      named(expected),
    ];
  };
  const columns = [isFile ? "Line" : "Row", "Word", "Its label", "The machine says"];
  return figure(session, {
    id: "suspects",
    title: blamesLabels(session, result) ? "Suspects" : "Rows that the machine gets wrong",
    modes: { Table: () => table("Rows that the machine contradicts", columns, suspects.length, row) },
    caption: blamesLabels(session, result)
      ? "No simple machine was found that agrees with these rows as well as the others, so check them." +
        `${heldOut ? " Held-out words are not listed." : ""}`
      : nothing,
  });
}

/**
 * @param {FullSession} session
 * @param {Row} row
 */
function cellsOf(session, { name, time, isDone, findings }) {
  const seconds = `${inSeconds(time)}${isDone ? "" : ", stopped"}`;
  if (!findings) return [name, "no machine", "", "", "", seconds];
  const { states, support, difference, heldOut, proved, stage, merged } = findings;
  let test = "–";
  if (heldOut) test = `${heldOut.machine} of ${heldOut.count}`;
  else if (session.jobs.training.data?.target) test = difference ? "✗ no" : "✓ yes";
  const proof = proved ? `yes, ${nameOfStage(stage, [{ stage }])}` : "no";
  return [
    name,
    `${states}${merged ? ", by merging" : ""}`,
    support.labels - support.explained,
    test,
    proof,
    seconds,
  ];
}

/** @param {FullSession} session */
export function comparisonFigure(session) {
  const { training } = session.jobs;
  const { status, result, early, error } = training.comparison;
  const rows = (result ?? early)?.rows ?? [];
  const columns = [
    "Method",
    "States",
    "Labels missed",
    training.data?.target ? "Equals the target" : "Held-out words right",
    "Network = machine, proved",
    "Time",
  ];
  const waiting =
    error?.message ??
    (status === "running" ? "Training…" : "Trains once with each method, on these same examples.");
  const content = () =>
    rows.length
      ? table("Each method on the same examples", columns, rows.length, (index) =>
          cellsOf(session, rows[index]),
        )
      : html`<p class="placeholder">${waiting}</p>`;
  return figure(session, {
    id: "comparison",
    title: "Methods side by side",
    subtitle: status === "running" ? "training…" : nothing,
    tools: status === "idle" ? button("Compare", () => training.compare()) : nothing,
    modes: { Table: content },
    caption:
      "The first three train Won and Park’s network, which has to fit every label. " +
      "“As printed” follows their paper to the letter. Each method chooses its own size.",
  });
}
