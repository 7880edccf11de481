// A job's brief and files: to mend the job in place, or to send it again as a new one.

import { call } from "./api.js";
import { change } from "./changes.js";
import { briefForm, dropDraft } from "./compose.js";
import { button } from "./controls.js";
import { el, fill, message } from "./dom.js";
import { recall } from "./drafts.js";
import { t } from "./language.js";
import { isBatch } from "./names.js";
import { session } from "./session.js";

export const offersModel = (job) => job.status.engine === "quote" && Boolean(session.model);

export function briefTab(job) {
  const node = el("div.panel");
  const path = `${job.path}/brief`;
  let shownFor;

  async function stored() {
    const { files, urls, settings, ...rest } = await call("GET", path);
    const { blur = {}, ...others } = settings;
    const entries = [...files, ...urls].map((entry) => ({ ...entry, regions: blur[entry.name] }));
    return { ...rest, settings: others, files: entries, like: job.id };
  }

  async function draw() {
    const draft = recall(path) ?? (await stored());

    async function compare() {
      const theirs = await stored();
      return { theirs: summary(theirs), mine: summary(draft), against: { revision: theirs.revision } };
    }

    async function send(body, pressed) {
      let next = job.id;
      if (pressed?.name === "again" || isBatch(job)) {
        next = (await call("POST", "jobs", body)).job;
      } else {
        const reply = await change("PUT", path, { ...body, with_model: pressed?.name === "model" }, compare);
        if (reply?.changed === false) throw new Error(t("Nothing differs, so nothing is redone."));
      }
      await discard();
      location.hash = `#/jobs/${next}/article`;
    }

    async function discard() {
      await dropDraft(path, draft);
      await draw();
    }

    const mendable = !isBatch(job);
    const buttons = [
      mendable && el("button.primary", t("Update this job")),
      mendable &&
        offersModel(job) &&
        el("button.plain", { name: "model" }, t("Update, and write it with {0}", session.model)),
      el("button.plain", { name: "again" }, t("Send as a new job")),
      button(t("Discard changes"), discard, "quiet"),
    ];
    const about = t(
      "A file of the same name replaces its source. A change of sources redoes only the sections that it bears on; any other plans the job afresh. Text written by hand stays.",
    );
    fill(node, mendable && el("p.muted", about), briefForm(path, draft, buttons.filter(Boolean), send));
  }

  function update() {
    const revision = job.article?.revisions.brief;
    if (!revision || revision === shownFor || (shownFor && recall(path))) return;
    shownFor = revision;
    draw().catch((error) => fill(node, el("p.error", message(error.message))));
  }

  return { node, update };
}

function summary({ brief, files }) {
  const names = files.map(({ name }) => el("li", name));
  return [el("p.verbatim", brief), el("ul", names)];
}
