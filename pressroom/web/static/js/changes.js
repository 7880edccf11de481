// Every change to a job is sent through here, so that none sets aside anyone's work without a question.

import { call } from "./api.js";
import { choose } from "./dialog.js";
import { el, message } from "./dom.js";
import { t } from "./language.js";

/** The reply; or null, where the person chose to keep someone else's change instead.
 *
 * After a conflict, `compare()` gives `theirs` and `mine` to show, and `against`: the revisions that are now newest.
 * Where there are no two sides to show, it gives a `question` in their place.
 */
export async function change(method, path, body = {}, compare) {
  try {
    return await call(method, path, body);
  } catch (error) {
    let further;
    if (error.kind === "WouldDiscard") further = await agree(error.message, { discard: true });
    else if (error.kind === "Conflict" && compare) further = await settle(await compare());
    else throw error;
    return further && change(method, path, { ...body, ...further }, compare);
  }
}

// An error with no words shows nothing, and leaves the form that sent the change as it is.
const withdrawn = () => new Error("");

async function agree(warning, further) {
  const chosen = await choose(t("Before you go on"), el("p", message(warning)), { yes: [t("Go ahead"), "danger"] });
  if (!chosen) throw withdrawn();
  return further;
}

async function settle({ theirs, mine, against, question }) {
  if (question) return agree(question, against);
  const side = (title, content) => el("section.side", el("h3", title), el("div.comparison", { tabindex: 0 }, content));
  const both = el("div.pair", side(t("As it is now"), theirs), side(t("Your change"), mine));
  const options = { mine: [t("Use mine"), "primary"], theirs: [t("Keep it as it is now"), "plain"] };
  const chosen = await choose(t("This changed while you were working"), both, options, true);
  if (!chosen) throw withdrawn();
  return chosen === "mine" ? against : null;
}
