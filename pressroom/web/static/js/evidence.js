// What stands behind a citation or a number: the passage or the cells, and the calculation.

import { button, table } from "./controls.js";
import { el, fill } from "./dom.js";
import { t } from "./language.js";

export function evidencePanel(job, signal) {
  const node = el("section.card.evidence", { hidden: true, tabindex: -1, "aria-label": t("Evidence") });
  let opener;

  function close() {
    const inside = node.contains(document.activeElement);
    node.hidden = true;
    opener?.classList.remove("opened");
    // An update may have redrawn the section since.
    if (inside) (opener.isConnected ? opener : document.getElementById(opener.id))?.focus({ preventScroll: true });
  }

  function show(target) {
    const { facts, numbers } = job.article;
    const number = numbers[target.dataset.mark];
    const cited = (number?.facts ?? [target.dataset.fact]).map((id) => facts[id]).filter(Boolean);
    const worked = number?.calculation && !cited.some((fact) => fact.kind === "derived") && number.calculation;
    opener?.classList.remove("opened");
    (opener = target).classList.add("opened");
    fill(
      node,
      el(
        "header",
        el("h2", number ? t("Behind “{0}”", number.quote) : t("Citation {0}", target.textContent)),
        button("×", close, "quiet", { "aria-label": t("Close") }),
      ),
      [worked, ...cited].filter(Boolean).map(factCard),
      !worked && !cited.length && el("p.muted", t("It counts what the text itself lists.")),
    );
    node.hidden = false;
    node.focus({ preventScroll: true });
    target.scrollIntoView({ block: "nearest" });
  }

  addEventListener("keydown", (event) => event.key === "Escape" && close(), { signal });
  return { node, show, close };
}

export const origin = (fact) => [
  fact.url ? el("a", { href: fact.url, target: "_blank", rel: "noreferrer" }, fact.source) : el("strong", fact.source),
  fact.place && ` · ${fact.place}`,
];

function factCard(fact) {
  const newer = fact.superseded_by;
  const cells = fact.cells.map((cell) => [cell.row, cell.column, cell.text]);
  const said = {
    passage: () => el("blockquote", fact.text),
    code: () => el("pre", fact.text),
    row: () => !cells.length && el("p", fact.text),
    derived: () => el("p.calculation", fact.text),
  };
  return el(
    "div.fact",
    el("p.origin", fact.source ? origin(fact) : el("strong", t("Calculation"))),
    fact.kind === "passage" && fact.context && el("small", fact.context),
    newer !== null && el("p.notice", newer ? t("Superseded by {0}", newer) : t("The source marks this as outdated.")),
    said[fact.kind](),
    cells.length > 0 && table([t("Row"), t("Column"), t("Value")], cells),
  );
}
