// Comparing two revisions of a text or a figure, restoring the first of them, and removing a figure.

import { call } from "./api.js";
import { change } from "./changes.js";
import { choice, field } from "./controls.js";
import { ask } from "./dialog.js";
import { el, fill, message } from "./dom.js";
import { moment, t } from "./language.js";
import { roleName, sectionName } from "./names.js";

const TAGS = { same: "span", removed: "del", added: "ins" };

const pathOf = (job, light) => `${job.path}/revisions/${light}`;

export async function compareRevisions(job, section, light) {
  const revisions = await call("GET", pathOf(job, light));
  const options = revisions.map(({ number, author, at }) => [
    number,
    `${number} · ${roleName(author)} · ${moment(at)}`,
  ]);
  const [older, newer] = [choice(options, options.at(-2)[0]), choice(options, options.at(-1)[0])];
  const comparison = el("div.comparison", { tabindex: 0, lang: job.article.language });
  const confirm = ask({
    title: t("Revisions of “{0}”", sectionName(job, section.id)),
    wide: true,
    fields: [
      el("div.pair", field(t("Compare"), older), field(t("With"), newer)),
      comparison,
      el("p.muted", t("Restoring also undoes the notes that came after it. Every revision is kept.")),
    ],
    work: () => restore(job, light, older.value, revisions.at(-1).number),
  });

  async function compare() {
    const pair = () => `${older.value}/${newer.value}`;
    const asked = pair();
    confirm.textContent = t("Restore revision {0}", older.value);
    confirm.disabled = older.selectedIndex === options.length - 1;
    const failed = (error) => el("p.error", message(error.message));
    const shown = await call("GET", `${pathOf(job, light)}/${asked}`).then(drawn, failed);
    if (asked === pair()) fill(comparison, shown);
  }
  older.onchange = newer.onchange = compare;
  await compare();
}

export function restore(job, light, number, revision) {
  const compare = async () => ({ ...(await asItIsNow(job, light)), mine: await oneRevision(job, light, number) });
  return change("POST", `${pathOf(job, light)}/${number}/restore`, { revision }, compare);
}

export function removeFigure(job, light, revision) {
  const compare = async () => ({ ...(await asItIsNow(job, light)), mine: t("Remove the figure") });
  return change("DELETE", `${job.path}/figures/${light}`, { revision }, compare);
}

/** Someone else's side of a conflict over a text or a figure. */
export async function asItIsNow(job, light) {
  const revision = (await call("GET", pathOf(job, light))).at(-1).number;
  return { theirs: await oneRevision(job, light, revision), against: { revision } };
}

async function oneRevision(job, light, number) {
  const { text, figures } = await call("GET", `${pathOf(job, light)}/${number}/${number}`);
  return text ? drawn({ text }) : picture(figures[0]);
}

const picture = ({ url, alt, caption }) => el("figure", el("img", { src: url, alt }), el("figcaption", caption));

function drawn({ text, figures }) {
  if (figures) return el("div.pair", figures.map(picture));
  const runs = text.map(([kind, words]) => el(TAGS[kind], words));
  return el("p.verbatim", runs);
}
