// Sending a text, a figure, a spec or the plan back with a note.

import { call } from "./api.js";
import { choice, field } from "./controls.js";
import { ask } from "./dialog.js";
import { el } from "./dom.js";
import { t } from "./language.js";
import { kindOf } from "./names.js";

const OWNERS = { plan: "planner", spec: "planner", text: "writer", figure: "visual" };

/** `light` is chosen at first, if the section has it. */
export function sendBack(job, section, light, suggested = "") {
  const lights = Object.keys(section?.revisions ?? {});
  const figures = lights.filter((each) => kindOf(each) === "figure").sort();
  const options = [
    ...lights.filter((each) => kindOf(each) === "text").map((each) => [each, t("The text, to the writer")]),
    ...figures.map((each, n) => [
      each,
      figures.length > 1 ? t("Its figure {0}, to the visual agent", n + 1) : t("The figure, to the visual agent"),
    ]),
    section
      ? [`spec:${section.id}`, t("The section's goal, to the planner")]
      : ["plan", t("The whole plan, to the planner")],
  ];
  const what = choice(options, options.some(([each]) => each === light) ? light : undefined);
  const note = el("textarea", { rows: 5, required: true, autofocus: true, value: suggested });
  const quoting = t("With no model, only plain notes are followed, such as “Shorten it” or “Make it a bar chart”.");
  ask({
    title: section ? t("Send back “{0}”", section.heading || section.id) : t("Send the plan back"),
    fields: [
      field(t("What to redo"), what),
      field(t("What should change"), note),
      el("p.muted", t("Everything else stays as it is."), " ", job.status.engine === "quote" && quoting),
    ],
    label: t("Send back"),
    work() {
      const [kind, name] = what.value.split(":");
      // A bare section id would mean all of its figures.
      const part = kind === "figure" && !name.includes(".") ? `${name}.1` : name;
      return call("POST", `${job.path}/rework`, { section: part, to: OWNERS[kind], note: note.value });
    },
  });
}
