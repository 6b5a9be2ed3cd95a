/** @import { Session } from "../../session.js" */
/** @import { Moment } from "../../engine/tape.js" */
import { nothing } from "lit";
import { NO_VERDICT, tapePanel, verdictBox } from "../../ui/tape.js";
import { term } from "../../ui/terms.js";
import { narration } from "./narration.js";
import { reelOf } from "./word.js";

/**
 * @param {Session} session
 * @param {Moment | undefined} moment
 * @param {unknown} [sentence] What to say of the step, in place of the usual narration.
 */
export function tape(session, moment, sentence) {
  const { model, playback } = session;
  const current = model.recipe && moment;
  const { strayStep, wrongStep } = model.tape.word?.reading ?? {};
  const verdict = () =>
    !current || model.tape.word?.problem ? NO_VERDICT : verdictBox(playback, current, term(session, "y"));
  return tapePanel(
    { ...reelOf(session), strayStep, wrongStep },
    current ? verdict() : nothing,
    sentence ?? narration(session, current),
  );
}
