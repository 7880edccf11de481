// What Pressroom takes from a file, as `pressroom read` shows it.

import { call } from "./api.js";
import { table } from "./controls.js";
import { view } from "./dialog.js";
import { el, message } from "./dom.js";
import { count, t } from "./language.js";

export async function showTaken(name, file, role) {
  const taken = await call("POST", "files/read", { roles: role, files: [[name, file]] });
  const { notices, passages, tables } = taken;
  view(t("What is read from {0}", name), [
    notices.map((notice) => el("p.notice", message(notice))),
    el("p.muted", t("Passages: {0}. Tables: {1}.", count(taken.count), count(tables.length))),
    tables.map(shownTable),
    passages.length > 0 && table([t("Place"), t("Passage")], passages.map(shownPassage)),
    cut(passages.length, taken.count),
  ]);
}

const cut = (shown, all) =>
  shown < all && el("p.muted", t("The first {0} of {1} are shown.", count(shown), count(all)));

const shownPassage = ({ place, text, kind, scanned }) => [
  el("small.place", place, scanned && [" · ", t("scanned")]),
  el(kind === "code" ? "pre" : "span", text),
];

function shownTable({ place, title, columns, rows, count: all }) {
  const heads = columns.map(({ name, unit }) => [name, unit && el("small.unit", unit)]);
  return el("section", el("h3", title, " ", el("small", place)), table(heads, rows), cut(rows.length, all));
}
