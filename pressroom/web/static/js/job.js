// One job: its heading, its lights, and a tab for each way to look at it.

import { articleTab } from "./article.js";
import { briefTab } from "./brief.js";
import { deliveryTab } from "./delivery.js";
import { el, fill, message, redraw } from "./dom.js";
import { evidencePanel } from "./evidence.js";
import { jobHeading } from "./heading.js";
import { t } from "./language.js";
import { lightsPanel } from "./lights.js";
import { isBatch } from "./names.js";
import { outlineTab } from "./outline.js";
import { listen } from "./stream.js";
import { traceTab } from "./trace.js";

/** Each part has a `node` and an `update()`, which reads `job.status` (the lights) and `job.article`. */
export function jobScreen(id, signal) {
  const job = { id, path: `jobs/${id}`, status: null, article: null };
  const evidence = evidencePanel(job, signal);
  const tabs = {
    article: { label: t("Article"), ...articleTab(job, evidence) },
    outline: { label: t("Outline"), ...outlineTab(job) },
    brief: { label: t("Brief and files"), ...briefTab(job) },
    trace: { label: t("Trace"), ...traceTab(job, signal) },
    deliver: { label: t("Download and publish"), ...deliveryTab(job, signal) },
  };
  const [heading, lights, nav] = [
    jobHeading(job),
    lightsPanel(job),
    el("nav.tabs", { "aria-label": t("Views of this job") }),
  ];
  const sheet = el(
    "div.sheet",
    nav,
    Object.values(tabs).map((tab) => tab.node),
  );
  const node = el("div.job", { hidden: true }, heading.node, el("div.rail", lights.node, evidence.node), sheet);
  const gone = el("div.empty", { hidden: true });
  let current;

  function update(news) {
    Object.assign(job, news);
    if (!job.status) return;
    [node.hidden, gone.hidden] = [false, true];
    const offered = Object.keys(tabs).filter((each) => each !== "outline" || !isBatch(job));
    redraw(nav, [current, offered], () =>
      offered.map((each) =>
        el("a", { href: `#/${job.path}/${each}`, "aria-current": each === current && "page" }, tabs[each].label),
      ),
    );
    for (const part of [lights, heading, tabs[current]]) part.update();
  }

  function open(name) {
    current = Object.hasOwn(tabs, name ?? "") ? name : "article";
    evidence.close();
    for (const [each, tab] of Object.entries(tabs)) tab.node.hidden = each !== current;
    update({});
  }

  function error(why) {
    [node.hidden, gone.hidden] = [true, false];
    fill(gone, el("p", message(why)), el("a", { href: "#/" }, t("Back to the jobs")));
  }

  addEventListener("drafts", () => current === "article" && update({}), { signal });
  listen(
    `${job.path}/events`,
    { lights: (status) => update({ status }), article: (article) => update({ article }), error },
    signal,
  );
  return { node: [node, gone], open };
}
