// Sets and solves exercises as a user would.
import { deflateSync } from "node:zlib";
import { button, site, textOf, visit } from "./lab.js";

export const linkTo = (fields) =>
  `${site.url}#v2.${deflateSync(JSON.stringify({ neuromata: 2, ...fields })).toString("base64url")}`;

export async function openExercise(fields, options) {
  const page = await visit(linkTo({ view: "exercise", ...fields }), options);
  await button(page, "Check").waitFor();
  return page;
}

/** Presses Check, and gives the feedback. */
export async function check(scope) {
  await button(scope, "Check").click();
  await scope.locator(".feedback-text .verdict-label").waitFor();
  return textOf(scope, ".feedback-text");
}

export async function setGain(scope, gain) {
  const field = scope.getByRole("spinbutton", { name: "Gain H" });
  await field.fill(String(gain));
  await field.press("Enter");
}

/** The link that the teacher's view gives out. */
export async function studentsLink(page) {
  await button(page, "Share with students").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

export const ENDS_IN_AB = {
  source: "",
  exercise: { kind: "language", task: "Ends in ab.", mostStates: 3, subject: { source: "(a|b)*ab" } },
};
