// Comparing two revisions of a text or a figure, and restoring the first of them.

import { call } from "./api.js";
import { choice, field } from "./controls.js";
import { ask } from "./dialog.js";
import { el, fill, message } from "./dom.js";
import { moment, t } from "./language.js";
import { roleName } from "./names.js";

const TAGS = { same: "span", removed: "del", added: "ins" };

export async function compareRevisions(job, section, light) {
  const path = `${job.path}/revisions/${light}`;
  const revisions = await call("GET", path);
  const options = revisions.map(({ number, author, at }) => [
    number,
    `${number} · ${roleName(author)} · ${moment(at)}`,
  ]);
  const [older, newer] = [choice(options, options.at(-2)[0]), choice(options, options.at(-1)[0])];
  const comparison = el("div.comparison", { tabindex: 0, lang: job.article.language });
  const restore = ask({
    title: t("Revisions of “{0}”", section.heading || section.id),
    wide: true,
    fields: [el("div.pair", field(t("Compare"), older), field(t("With"), newer)), comparison],
    work: () => call("POST", `${path}/${older.value}/restore`),
  });

  async function compare() {
    const pair = () => `${older.value}/${newer.value}`;
    const asked = pair();
    restore.textContent = t("Restore revision {0}", older.value);
    restore.disabled = older.selectedIndex === options.length - 1;
    const shown = await call("GET", `${path}/${asked}`).then(drawn, (error) => el("p.error", message(error.message)));
    if (asked === pair()) fill(comparison, shown);
  }
  older.onchange = newer.onchange = compare;
  await compare();
}

function drawn({ text, figures }) {
  if (text)
    return el(
      "p.verbatim",
      text.map(([change, words]) => el(TAGS[change], words)),
    );
  return el(
    "div.pair",
    figures.map(({ url, alt, caption }) => el("figure", el("img", { src: url, alt }), el("figcaption", caption))),
  );
}
