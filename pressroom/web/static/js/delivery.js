// Downloads, and the job's post on a platform.

import { call, request } from "./api.js";
import { action, choice, errorLine, field, form, tick } from "./controls.js";
import { el, fill, message, redraw } from "./dom.js";
import { t } from "./language.js";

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

export function deliveryTab(job) {
  const [warning, errors] = [el("p.notice"), errorLine()];
  const downloads = formats().map(([format, name, about]) =>
    action(
      [el("strong", name), el("small", about)],
      errors,
      () => download(`${job.path}/download/${format}`),
      "format",
    ),
  );
  const node = el(
    "div.panel",
    warning,
    el("h2", t("Download")),
    el("div.formats", downloads),
    errors,
    el("h2", t("Publish")),
    publishing(job),
  );
  const draft = t("This job is not accepted. Its downloads say that they are drafts, and it cannot be published.");
  return { node, update: () => redraw(warning, job.status.outcome === "accepted", (accepted) => !accepted && draft) };
}

// Fetched, not followed as a link, so that a refusal is shown here and not saved as the file.
async function download(path) {
  const response = await request("GET", path);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function publishing(job) {
  const platform = choice([
    ["wordpress", "WordPress"],
    ["devto", "dev.to"],
  ]);
  const send = el("button.primary", t("Send as a draft"));
  const live = el("input", {
    type: "checkbox",
    onchange: () => (send.textContent = live.checked ? t("Publish now") : t("Send as a draft")),
  });
  const result = el("div.posted", { role: "status" });
  const fields = [
    el(
      "p.muted",
      t("A job has one post on each platform, and sending again updates it. The server holds the credentials."),
    ),
    el("div.pair", field(t("Platform"), platform)),
    tick(t("Make it public at once"), live),
  ];
  const made = form(fields, [send, el("button.plain", { name: "dry" }, t("Dry run"))], async (pressed) => {
    fill(result);
    fill(
      result,
      posted(
        await call("POST", `${job.path}/publish`, {
          to: platform.value,
          live: live.checked,
          dry_run: pressed?.name === "dry",
        }),
      ),
    );
  });
  return [made, result];
}

function posted({ status, url, notices, requests }) {
  const outcomes = {
    dry_run: t("Nothing was sent. These are the requests:"),
    draft: t("Saved as a draft."),
    live: t("Published."),
  };
  return [
    notices.map((notice) => el("p.notice", message(notice))),
    el(
      "p",
      outcomes[status] ?? status,
      " ",
      /^https?:\/\//i.test(url) && el("a", { href: url, target: "_blank", rel: "noreferrer" }, url),
    ),
    requests.map(({ method, url: to, body, file }) =>
      el("details", el("summary", el("code", `${method} ${to}`)), el("pre", file ?? JSON.stringify(body, null, 2))),
    ),
  ];
}
