// An open problem, as it stands beside the words at fault, with each way to settle it.

import { change } from "./changes.js";
import { action, errorLine } from "./controls.js";
import { el, message } from "./dom.js";
import { editText } from "./editor.js";
import { t } from "./language.js";
import { kindOf } from "./names.js";
import { removeFigure } from "./revisions.js";
import { workNow } from "./rework.js";

/** A button that decides on a problem, against the revision that the page shows of the work that it is in. */
export function decision(job, problem, label, errors, { method = "POST", step, style }) {
  const light = problem.light ?? "plan";
  const compare = async () => ({ ...(await workNow(job, light)), mine: [el("p", label), problemWords(problem)] });

  function decide() {
    const { revisions, sections } = job.article;
    const shown = Object.assign({}, revisions, ...sections.map((section) => section.revisions));
    return change(method, `${job.path}/problems/${problem.id}/${step}`, { revision: shown[light] }, compare);
  }

  return action(label, errors, decide, style);
}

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
      mendable && decision(job, problem, t("Have it mended"), errors, { step: "send-back" }),
      kind === "text" && action(t("Edit the text"), errors, () => editText(job, section)),
      kind === "figure" && action(t("Remove the figure"), errors, remove),
      planned && link("outline", t("Edit the outline")),
      kind === "brief" && link("brief", t("Change the brief or files")),
      decision(job, problem, t("Waive"), errors, { step: "waive" }),
    ),
  );
}
