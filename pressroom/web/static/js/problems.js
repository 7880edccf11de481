// An open problem, as it stands beside the words at fault, with each way to settle it.

import { call } from "./api.js";
import { change } from "./changes.js";
import { action, errorLine } from "./controls.js";
import { el, message } from "./dom.js";
import { editText } from "./editor.js";
import { t } from "./language.js";
import { kindOf } from "./names.js";
import { removeFigure } from "./revisions.js";

export const problemPath = (job, problem) => `${job.path}/problems/${problem.id}`;

export const problemWords = ({ quote, reason }) => [quote && t("{0}: {1}", t("“{0}”", quote), ""), message(reason)];

export function problemCard(job, problem, section) {
  const errors = errorLine();
  const kind = kindOf(problem.light ?? "brief");
  const link = (tab, label) => el("a.plain", { href: `#/${job.path}/${tab}` }, label);
  const planned = ["plan", "spec"].includes(kind);
  const mendable = kind !== "brief" && !(planned && job.status.engine === "quote");
  const remove = () => removeFigure(job, problem.light, section.revisions[problem.light]);
  return el(
    "aside.problem.own",
    { "aria-label": t("Open problem") },
    el("p", el("strong", t("Open problem")), " ", problemWords(problem)),
    problem.source_says && el("p.muted", t("The source says: {0}", problem.source_says)),
    errors,
    el(
      "div.actions",
      mendable && action(t("Have it mended"), errors, () => change("POST", `${problemPath(job, problem)}/send-back`)),
      kind === "text" && action(t("Edit the text"), errors, () => editText(job, section)),
      kind === "figure" && action(t("Remove the figure"), errors, remove),
      planned && link("outline", t("Edit the outline")),
      kind === "brief" && link("brief", t("Change the brief or files")),
      action(t("Waive"), errors, () => call("POST", `${problemPath(job, problem)}/waive`)),
    ),
  );
}
