// New jobs that are made from a finished one: a follow-up, and a translation.

import { call } from "./api.js";
import { blankDraft, NEW_BRIEF } from "./compose.js";
import { field } from "./controls.js";
import { ask } from "./dialog.js";
import { el } from "./dom.js";
import { keep, recall } from "./drafts.js";
import { languageOptions, t } from "./language.js";

export function followUp(job) {
  const draft = recall(NEW_BRIEF) ?? blankDraft();
  keep(NEW_BRIEF, { ...draft, settings: { ...draft.settings, follows: job.id }, followed: job.status.title });
  location.hash = "#/";
}

export function translate(job) {
  const to = el("input", { list: "languages", required: true, autofocus: true });
  const others = languageOptions().filter(([tag]) => tag !== job.article.language);
  const offered = others.map(([, name]) => el("option", { value: name }));

  async function start() {
    const tag = others.find(([, name]) => name === to.value)?.[0] ?? to.value;
    location.hash = `#/jobs/${(await call("POST", `${job.path}/translate`, { to: tag })).job}`;
  }

  ask({
    title: t("Translate"),
    fields: [
      field(t("Language"), to),
      el("datalist", { id: "languages" }, offered),
      el("p.muted", t("This makes a new job, with the same outline, evidence and figures.")),
    ],
    label: t("Translate"),
    work: start,
  });
}
