/** @import { Session } from "../../session.js" */
import { nothing } from "lit";
import { select } from "../../ui/controls.js";

export const ARCHITECTURES = /** @type {const} */ ([
  ["second-order", "Second-order"],
  ["rnn", "Elman RNN"],
  ["gru", "GRU"],
  ["lstm", "LSTM"],
]);

/** @param {Session} session */
export function architectureChoice(session) {
  const { document, host, store, ui } = session;
  if (host.readonly || document.view !== "encode") return nothing;
  const choose = (/** @type {typeof document.architecture} */ architecture) =>
    session.act(() => {
      ui.point(undefined);
      store.edit({ architecture });
    });
  return select("Kind", ARCHITECTURES, document.architecture, choose);
}
