// What stands behind a citation or a number: its formula, and the passage, the cells or the query.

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
    opener?.classList.remove("opened");
    (opener = target).classList.add("opened");
    fill(
      node,
      el(
        "header",
        el("h2", number ? t("Behind “{0}”", number.quote) : t("Citation {0}", target.textContent)),
        button("×", close, "quiet", { "aria-label": t("Close") }),
      ),
      number && working(number),
      cited.map(factCard),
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

function working(number) {
  const parts = [
    number.state === "no_claim" &&
      el("p", t("The reviewer took this for an idiom, an example or an offer. No source stands behind it.")),
    number.counted.length > 0 && el("p", t("It counts: {0}", number.counted.join(", "))),
    number.restates && el("p", t("It restates: “{0}”", number.restates)),
    number.formula && el("p.calculation", number.formula, number.result && ` = ${number.result}`),
    number.values.length > 0 &&
      el(
        "ul.values",
        number.values.map((value) => el("li", value)),
      ),
    number.assumed.length > 0 && el("p.notice", t("Assumed, as no source gives it: {0}", number.assumed.join(", "))),
  ].filter(Boolean);
  return parts.length > 0 && el("div.fact", parts);
}

function rowsBehind(rows) {
  const cells = rows.cells.map((row, n) => [String(rows.numbers[n]), ...row]);
  const shown =
    rows.count > cells.length ? t("The first {0} of {1} rows", cells.length, rows.count) : t("The rows behind it");
  return [
    el("small", `${shown} · ${[rows.source, rows.place].filter(Boolean).join(", ")}`),
    el("div.cells", { tabindex: 0 }, table([t("Row"), ...rows.columns], cells)),
  ];
}

function cellTable(cells) {
  const rows = cells.map((cell) => [cell.row, cell.column, cell.text]);
  if (new Set(cells.map((cell) => cell.row)).size > 1) return table([t("Row"), t("Column"), t("Value")], rows);
  const pairs = cells.map((cell) => [cell.column, cell.text]);
  return [cells[0].row && el("small", cells[0].row), table([t("Column"), t("Value")], pairs)];
}

function factCard(fact) {
  const { cells, query, superseded_by: newer } = fact;
  const said = {
    passage: () => el("blockquote", fact.text),
    code: () => el("pre", fact.text),
    row: () => (query || !cells.length) && el("p", fact.text),
    // Its text is the article's own sentence, which is no evidence for itself.
    derived: () => fact.formula && el("p.calculation", fact.formula),
    search: () => el("p", fact.text),
  };
  return el(
    "div.fact",
    el("p.origin", origin(fact), fact.scanned && [" · ", t("scanned")]),
    fact.kind === "passage" && fact.context && el("small", fact.context),
    newer !== null && el("p.notice", newer ? t("Superseded by {0}", newer) : t("The source marks this as outdated.")),
    said[fact.kind](),
    query?.sql && el("pre.query", query.sql),
    // A result's own cells are not in any file, so the rows that it was made from stand in their place.
    fact.behind.map(rowsBehind),
    !query && !fact.behind.length && cells.length > 0 && cellTable(cells),
  );
}
