// Downloads, and the job's post on a platform.

import { request } from "./api.js";
import { action, choice, errorLine, field } from "./controls.js";
import { el, redraw } from "./dom.js";
import { t } from "./language.js";
import { isBatch } from "./names.js";
import { publishingPanel } from "./publishing.js";

const formats = () => [
  ["folder", t("Whole folder"), t("Article, figures, values and report, zipped")],
  ["pdf", "PDF", t("Typeset pages")],
  ["docx", "Word", t("Real styles and footnotes")],
  ["html", "HTML", t("One self-contained page")],
  ["markdown", "Markdown", t("Zipped, if it has figures")],
  ["text", t("Plain text"), t("Copy to paste anywhere")],
  ["hugo", "Hugo", t("A page bundle, zipped")],
  ["jekyll", "Jekyll", t("A post and its assets, zipped")],
];

export function deliveryTab(job, signal) {
  const [warning, errors] = [el("p.notice"), errorLine()];
  const citations = choice([
    ["", t("As usual")],
    ["full", t("Full, with quotations")],
    ["short", t("Short: source and place")],
    ["none", t("None")],
  ]);
  const publishing = publishingPanel(job, citations, signal, () => !node.hidden);
  const downloads = formats().map(([format, name, about]) =>
    action(
      [el("strong", name), el("small", about)],
      errors,
      () => download(`${job.path}/download/${format}${citations.value && `?citations=${citations.value}`}`),
      "format",
    ),
  );
  const posting = el("div.stack", el("h2", t("Publish")), publishing.node);
  const node = el(
    "div.panel",
    warning,
    el("div.pair", field(t("Citations"), citations)),
    el("h2", t("Download")),
    el("div.formats", downloads),
    errors,
    posting,
  );
  const draft = t("This job is not accepted. Its downloads say that they are drafts, and it cannot be published.");

  function update() {
    redraw(warning, job.status.outcome === "accepted" || isBatch(job), (accepted) => !accepted && draft);
    // A batch is taken away whole, with a folder for each piece.
    for (const part of [posting, ...downloads.slice(1)]) part.hidden = isBatch(job);
    publishing.update();
  }

  return { node, update };
}

// Fetched, not followed as a link, so that a refusal is shown here and not saved as the file.
export async function download(path) {
  const response = await request("GET", path);
  const [, name] = response.headers.get("Content-Disposition").match(/filename\*=UTF-8''(.+)/);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
