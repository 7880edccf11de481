// The job's lights, a row a section. A light shows its status by shape as well as by colour.

import { arrange, el, redraw } from "./dom.js";
import { t } from "./language.js";
import { kindOf, sectionName, sectionOf, statusName, waitName, workName } from "./names.js";

const COLUMNS = ["spec", "text", "figure"];

export function lightsPanel(job) {
  const [rows, progress] = [el("tbody"), el("small")];
  const head = el(
    "thead",
    el(
      "tr",
      [t("Section"), ...COLUMNS.map(workName)].map((name) => el("th", { scope: "col" }, name)),
    ),
  );
  const node = el("section.card.lights", el("header", el("h2", t("Lights")), progress), el("table", head, rows));

  function update() {
    const { lights, sections, waits } = job.status;
    const waitsOf = (row) => [...new Set(Object.keys(row.lights).flatMap((name) => waits[name] ?? []))];
    const whole = (id) => ({ id, lights: { [id]: lights[id] } });
    const open = (id) => job.article?.problems.filter((problem) => sectionOf(problem.light) === id).length ?? 0;
    const parts = sections.map((row) => ({ ...row, heading: sectionName(job, row.id), problems: open(row.id) }));
    const wholes = (...ids) => ids.filter((id) => id in lights).map(whole);
    const all = [...wholes("note", "plan", "rows"), ...parts, ...wholes("review")].map((row) => ({
      ...row,
      waits: waitsOf(row),
    }));
    arrange(
      rows,
      all.map((row) => row.id),
      () => el("tr"),
    ).forEach((row, n) => redraw(row, all[n], (data) => cells(job, data)));
    head.hidden = !sections.length;
    const statuses = Object.values(lights);
    progress.textContent = t("{0} of {1} done", statuses.filter((status) => status === "done").length, statuses.length);
  }

  return { node, update };
}

function cells(job, { id, heading, lights, problems, waits }) {
  const waiting = waits.map((reason) => el("small.waits", waitName(reason)));
  const entries = Object.entries(lights);
  if (heading === undefined) {
    const word = el("small", { "aria-hidden": "true" }, statusName(lights[id]));
    return [
      el("th.whole", { scope: "row" }, workName(id), waiting),
      el("td.whole", { colspan: COLUMNS.length }, word, entries.map(light)),
    ];
  }
  const go = () => {
    location.hash = `#/${job.path}/article`;
    setTimeout(() => {
      const section = document.querySelector(`.proof [data-id="${id}"]`);
      section?.focus({ preventScroll: true });
      section?.scrollIntoView();
    }, 30); // once the tab is shown
  };
  const active = entries
    .filter(([, status]) => !["done", "pending"].includes(status))
    .map(label)
    .join(t(", "));
  return [
    el(
      "th",
      { scope: "row" },
      el("button.link", { type: "button", onclick: go }, heading),
      waiting,
      active && el("small", active),
      problems > 0 && el("small.stopped", t("Open problems: {0}", problems)),
    ),
    COLUMNS.map((kind) => el("td", entries.filter(([name]) => kindOf(name) === kind).map(light))),
  ];
}

const label = ([name, status]) => t("{0}: {1}", workName(kindOf(name)), statusName(status));

const light = (entry) =>
  el("span.light", {
    role: "img",
    "aria-label": label(entry),
    title: label(entry),
    "data-light": entry[0],
    "data-status": entry[1],
  });
