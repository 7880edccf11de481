// Sending a section, a part of one, or the whole article back with a note.

import { call } from "./api.js";
import { change } from "./changes.js";
import { choice, field, tick } from "./controls.js";
import { ask } from "./dialog.js";
import { el } from "./dom.js";
import { forget, keep, recall } from "./drafts.js";
import { t } from "./language.js";
import { kindOf, outlineList, sectionName } from "./names.js";
import { asItIsNow } from "./revisions.js";

const OWNERS = { spec: "planner", text: "writer", figure: "visual" };

export const noteKey = (job, section = "") => `${job.path}/note/${section}`;

/** With no `section`, the note is about the whole. `light` is chosen at first, if the section has it. */
export function sendBack(job, section, light) {
  const key = noteKey(job, section?.id);
  const seen = { ...job.article?.revisions, ...section?.revisions };
  const options = section ? partsOf(section) : [["plan"]];
  const draft = recall(key) ?? { note: "", light };
  const what = choice(options, options.some(([each]) => each === draft.light) ? draft.light : undefined);
  const note = el("textarea", { rows: 5, required: true, autofocus: true, value: draft.note });
  note.oninput = what.onchange = () => keep(key, { note: note.value, light: what.value });
  const anew = el("input", { type: "checkbox" });
  const quoting = t("With no model, only plain notes are followed, such as “Shorten it” or “Make it a bar chart”.");

  async function send() {
    await sendNote(job, what.value, note.value, seen[what.value], anew.checked);
    forget(key);
  }

  ask({
    title: section ? t("Send back “{0}”", sectionName(job, section.id)) : t("A note on the whole article"),
    fields: [
      section && field(t("What to redo"), what),
      field(t("What should change"), note),
      section?.by_hand && tick(t("Write the text anew, in place of the one written by hand"), anew),
      el("p.muted", t("Everything else stays as it is."), " ", job.status.engine === "quote" && quoting),
    ],
    label: t("Send back"),
    work: send,
    discard: () => forget(key),
  });
}

export function sendNote(job, light, note, revision, discard = false) {
  const [kind, name] = light.split(":");
  // A bare section id would mean all of its figures.
  const section = kind === "figure" && !name.includes(".") ? `${name}.1` : name;

  async function compare() {
    const { theirs, against } = await workNow(job, light);
    return { theirs, mine: el("p.verbatim", note), against: { revisions: { [light]: against.revision } } };
  }

  const revisions = { [light]: revision };
  return change("POST", `${job.path}/rework`, { section, to: OWNERS[kind], note, revisions, discard }, compare);
}

/** Someone else's side of a conflict over a text, a figure, a goal or the plan. */
export async function workNow(job, light) {
  if (["text", "figure"].includes(kindOf(light))) return asItIsNow(job, light);
  const outline = await call("GET", `${job.path}/outline`);
  const { revision } = outline.sections.find(({ id }) => light === `spec:${id}`) ?? outline;
  return { theirs: outlineList(outline), against: { revision } };
}

function partsOf(section) {
  const lights = Object.keys(section.revisions);
  const figures = lights.filter((each) => kindOf(each) === "figure").sort();
  return [
    ...lights.filter((each) => kindOf(each) === "text").map((each) => [each, t("The text, to the writer")]),
    ...figures.map((each, n) => [
      each,
      figures.length > 1 ? t("Its figure {0}, to the visual agent", n + 1) : t("The figure, to the visual agent"),
    ]),
    [`spec:${section.id}`, t("The section's goal, to the planner")],
  ];
}
