// Editing a section's text by hand, beside the facts that it may cite.

import { call } from "./api.js";
import { button, field } from "./controls.js";
import { ask } from "./dialog.js";
import { el, fill } from "./dom.js";
import { origin } from "./evidence.js";
import { t } from "./language.js";

export async function editText(job, section) {
  const path = `${job.path}/text/${section.id}`;
  const { markdown, facts, revision } = await call("GET", path);
  const text = el("textarea", { autofocus: true, required: true, lang: job.article.language, value: markdown });
  const search = el("input", { type: "search", onkeydown: (event) => event.key === "Enter" && event.preventDefault() });
  const list = el("ul.facts");

  function cite(marker) {
    text.setRangeText(marker, text.selectionEnd, text.selectionEnd, "end");
    text.focus();
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const items = facts.map((fact, n) => {
    const marker = `[^${n + 1}]`;
    const insert = button(marker, () => cite(marker), "plain", { "aria-label": t("Cite fact {0}", n + 1) });
    return el("li", insert, el("div", el("p", fact.text), el("small", origin(fact))));
  });
  search.oninput = () =>
    fill(
      list,
      items.filter((item) => item.textContent.toLowerCase().includes(search.value.toLowerCase())),
    );
  search.oninput();

  ask({
    title: t("Edit “{0}”", section.heading || section.id),
    wide: true,
    fields: [
      el(
        "div.editor",
        field(t("Text, in Markdown"), text),
        facts.length > 0 && el("div", field(t("Find a fact to cite at the cursor"), search), list),
      ),
      el("p.muted", t("Your text is checked like any other, and no agent replaces it unless you send it back.")),
    ],
    label: t("Save and check"),
    work: () => call("PUT", path, { markdown: text.value, facts: facts.map((fact) => fact.id), revision }),
  });
}
