// Editing a section's text by hand, beside the facts that it may cite.

import { call } from "./api.js";
import { change } from "./changes.js";
import { button, field } from "./controls.js";
import { ask } from "./dialog.js";
import { el, fill } from "./dom.js";
import { forget, keep, recall } from "./drafts.js";
import { origin } from "./evidence.js";
import { t } from "./language.js";
import { sectionName } from "./names.js";

export const textPath = (job, section) => `${job.path}/text/${section}`;

export async function editText(job, section) {
  const path = textPath(job, section.id);
  // A draft keeps the facts and the revision that it was begun on.
  const draft = recall(path) ?? (await call("GET", path));
  const text = el("textarea", { autofocus: true, required: true, lang: job.article.language, value: draft.markdown });
  text.oninput = () => keep(path, { ...draft, markdown: text.value });

  async function compare() {
    const { markdown, revision } = await call("GET", path);
    return { theirs: el("p.verbatim", markdown), mine: el("p.verbatim", text.value), against: { revision } };
  }

  async function save() {
    const edit = { markdown: text.value, facts: draft.facts.map((fact) => fact.id), revision: draft.revision };
    await change("PUT", path, edit, compare);
    forget(path);
  }

  ask({
    title: t("Edit “{0}”", sectionName(job, section.id)),
    wide: true,
    fields: [
      el("div.editor", field(t("Text, in Markdown"), text), draft.facts.length > 0 && factList(draft.facts, text)),
      el("p.muted", t("Your text is checked like any other, and no agent replaces it unless you send it back.")),
    ],
    label: t("Save and check"),
    work: save,
    discard: () => forget(path),
  });
}

/** The section's own facts, and on a search those of the whole article. */
function factList(facts, text) {
  const search = el("input", { type: "search", onkeydown: (event) => event.key === "Enter" && event.preventDefault() });
  const list = el("ul.facts");

  function cite(marker) {
    text.setRangeText(marker, text.selectionEnd, text.selectionEnd, "end");
    text.focus();
    text.dispatchEvent(new Event("input"));
  }

  const items = facts.map((fact, n) => {
    const marker = `[^${n + 1}]`;
    const insert = button(marker, () => cite(marker), "plain", { "aria-label": t("Cite fact {0}", n + 1) });
    return el("li", insert, el("div", el("p", fact.text), el("small", origin(fact))));
  });
  search.oninput = () => {
    const wanted = search.value.toLowerCase();
    const shown = (item, n) => (wanted ? item.textContent.toLowerCase().includes(wanted) : facts[n].own);
    fill(list, items.filter(shown));
  };
  search.oninput();
  return el("div", field(t("Find a fact to cite at the cursor"), search), list);
}
