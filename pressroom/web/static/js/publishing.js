// The job's post on each platform: how it stands, and sending it.

import { call } from "./api.js";
import { change } from "./changes.js";
import { choice, field, form, tick } from "./controls.js";
import { el, fill, message, redraw } from "./dom.js";
import { t } from "./language.js";
import { every } from "./stream.js";

const PLATFORMS = { wordpress: "WordPress", devto: "dev.to" };
const REFRESH_MS = 2000;

export function publishingPanel(job, citations, signal, isShown) {
  const platform = choice(Object.entries(PLATFORMS));
  const send = el("button.primary");
  const live = el("input", { type: "checkbox" });
  const [standing, result] = [el("div.posted"), el("div.posted", { role: "status" })];
  let posts = [];

  function label() {
    const isLive = posts.some((post) => post.platform === platform.value && post.status === "live");
    if (!live.checked) send.textContent = t("Send as a draft");
    else send.textContent = isLive ? t("Update the public post") : t("Publish now");
  }
  live.onchange = platform.onchange = label;
  label();

  async function update() {
    const known = await call("GET", `${job.path}/posts`).catch(() => null); // the stream says when the server is away
    if (!known) return;
    posts = known.posts;
    redraw(standing, known, () => [
      posts.map(postLine),
      known.sending && el("p.notice", t("A post is being sent now.")),
    ]);
    label();
  }
  every(REFRESH_MS, signal, () => isShown() && update());

  async function publish(pressed) {
    fill(result);
    const dry = pressed?.name === "dry";
    const asked = {
      to: platform.value,
      live: live.checked,
      citations: citations.value || null,
      dry_run: dry,
      // Someone who came straight to this tab has read no other version than the newest.
      version: dry ? null : (job.versionRead ?? job.article?.version),
    };
    const reply = await change("POST", `${job.path}/publish`, asked, compare).finally(update);
    fill(result, posted(reply));
  }

  async function compare() {
    const { version } = await call("GET", `${job.path}/posts`);
    return { question: t("The article has changed since you read it. Send it as it is now?"), against: { version } };
  }

  const about = t(
    "A job has one post on each platform, and sending again updates it. The server holds the credentials.",
  );
  const fields = [el("div.pair", field(t("Platform"), platform)), tick(t("Make it public at once"), live)];
  const made = form(fields, [send, el("button.plain", { name: "dry" }, t("Dry run"))], publish);
  return { node: [el("p.muted", about), standing, made, result], update };
}

const link = (url) => /^https?:\/\//i.test(url) && el("a", { href: url, target: "_blank", rel: "noreferrer" }, url);

function postLine({ platform, url, status, outdated, unanswered }) {
  const name = el("strong", PLATFORMS[platform]);
  if (unanswered) return el("p", name, " · ", t("The last send has not been answered. Its post may still appear."));
  const words = { draft: t("Draft"), live: t("Public") }[status] ?? status;
  const age = outdated ? el("span.stopped", t("The article has changed since")) : t("Up to date");
  return el(
    "p",
    name,
    [words, age, link(url)].filter(Boolean).map((piece) => [" · ", piece]),
  );
}

function posted({ status, notices, requests }) {
  const outcomes = {
    dry_run: t("Nothing was sent. These are the requests:"),
    draft: t("Saved as a draft."),
    live: t("Published."),
  };
  return [
    notices.map((notice) => el("p.notice", message(notice))),
    el("p", outcomes[status]),
    requests.map(({ method, url, body, file }) =>
      el("details", el("summary", el("code", `${method} ${url}`)), el("pre", file ?? JSON.stringify(body, null, 2))),
    ),
  ];
}
