/** @import { Session } from "../../session.js" */
/** @import { Moment } from "../../engine/tape.js" */
import { nothing } from "lit";
import { NO_VERDICT, chip, tapePanel, verdictBox } from "../../ui/tape.js";
import { term } from "../../ui/terms.js";
import { narration } from "./narration.js";
import { tapeStateOf } from "./word.js";

/**
 * @param {Session} session
 * @param {Moment | undefined} moment
 * @param {unknown} [sentence] What to say of the step, in place of the usual narration.
 */
export function tape(session, moment, sentence) {
  const { model, playback } = session;
  const current = model.recipe && moment;
  const { showsNetwork } = session;
  const { strayStep, wrongStep } = (showsNetwork && model.tape.word?.reading) || {};
  const verdict = () => {
    if (!current || model.tape.word?.problem) return NO_VERDICT;
    if (showsNetwork) return verdictBox(playback, current, term(session, "y"));
    return chip(playback, { ...current, accepted: current.automatonAccepts });
  };
  return tapePanel(
    { ...tapeStateOf(session), strayStep, wrongStep },
    current ? verdict() : nothing,
    sentence ?? narration(session, current),
  );
}
