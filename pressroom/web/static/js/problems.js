// An open problem, as it stands beside the words at fault.

import { call } from "./api.js";
import { action, button, errorLine } from "./controls.js";
import { el, message } from "./dom.js";
import { t } from "./language.js";
import { sendBack } from "./rework.js";

export function problemCard(job, problem, section) {
  const errors = errorLine();
  const note = problem.quote ? t("{0}: {1}", t("“{0}”", problem.quote), problem.reason) : problem.reason;
  return el(
    "aside.problem.own",
    { "aria-label": t("Open problem") },
    el("p", el("strong", t("Open problem")), " ", message(note)),
    problem.source_says && el("p.muted", t("The source says: {0}", problem.source_says)),
    errors,
    el(
      "div.actions",
      button(t("Send back"), () => sendBack(job, section, section ? problem.light : "plan", note)),
      action(t("Waive"), errors, () => call("POST", `${job.path}/problems/${problem.id}/waive`)),
    ),
  );
}
