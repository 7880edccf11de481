// The article as far as it has got. An update redraws only the sections that changed, and keeps the reader's place.

import { forTheRequester } from "./asked.js";
import { arrange, el, message, redraw } from "./dom.js";
import { recall } from "./drafts.js";
import { textPath } from "./editor.js";
import { language, t } from "./language.js";
import { badge, isBatch, sectionOf } from "./names.js";
import { problemCard } from "./problems.js";
import { noteKey } from "./rework.js";
import { drawSection, rendered } from "./section.js";

export function articleTab(job, evidence) {
  const [top, sections, notes, sources] = [el("div"), el("div"), el("div.requester.own"), el("div")];
  const list = el("details.footnotes", el("summary.own", t("Sources")), sources);
  const node = el("div.article.proof", notes, top, sections, list);
  let drawn;

  function activate(event) {
    const target = event.target.closest("a[data-fact], mark.number, a.back");
    if (!target || (event.type === "keydown" && !(target.matches("mark") && ["Enter", " "].includes(event.key))))
      return;
    event.preventDefault();
    if (target.matches(".back")) document.getElementById(target.hash.slice(1))?.focus();
    else evidence.show(target);
  }
  node.onclick = node.onkeydown = activate;

  function draw(article) {
    const ids = article.sections.map((section) => section.id);
    node.lang = article.language;
    job.versionRead = article.version;
    const general = article.problems.filter((problem) => !ids.includes(sectionOf(problem.light)));
    const { pieces } = article;
    redraw(top, [general, ids.length > 0, pieces, job.status.held], () => [
      general.map((problem) => problemCard(job, problem)),
      pieces.length > 0 &&
        el(
          "ul.jobs.own",
          pieces.map((piece) => pieceRow(piece, job.status.held)),
        ),
      !ids.length && !pieces.length && el("p.empty.own", t("Sections appear here once there is a plan.")),
    ]);
    arrange(sections, ids, () => el("div.part", { tabindex: -1 })).forEach((part, n) => {
      const section = article.sections[n];
      const problems = article.problems.filter((problem) => sectionOf(problem.light) === section.id);
      const removed = Object.entries(article.removed).filter(([light]) => sectionOf(light) === section.id);
      redraw(part, [section, problems, removed], () => drawSection(job, section, problems, removed, part));
    });
    const { requirements, remarks, notices, rules, waived } = article;
    redraw(notes, { requirements, remarks, notices, rules, waived }, (said) => forTheRequester(job, said));
    redraw(sources, article.footnotes, rendered);
    list.hidden = !article.footnotes;
    for (const words of node.querySelectorAll(".own")) words.lang = language;
  }

  function update() {
    if (job.article && (job.article !== drawn || isBatch(job)))
      keepingPlace(sections, () => draw((drawn = job.article)));
    const busy = (light) => !job.status.outcome && !["done", undefined].includes(job.status.lights[light]);
    for (const part of sections.children) {
      part.classList.toggle("busy", busy(`text:${part.dataset.id}`));
      part.classList.toggle("unsaved", recall(textPath(job, part.dataset.id)) !== null);
      part.classList.toggle("unsent", recall(noteKey(job, part.dataset.id)) !== null);
    }
    for (const figure of sections.querySelectorAll("figure"))
      figure.classList.toggle("busy", busy(figure.dataset.light));
  }

  return { node, update };
}

/** One job of a batch. While the batch is held, it has not been made. */
function pieceRow({ job, label, outcome, reason }, held) {
  const about = [
    el("strong", label),
    el("small", message(reason ?? "")),
    badge(outcome ?? (held ? "pending" : "live")),
  ];
  return el("li", el("a", { href: !held && `#/jobs/${job}` }, about));
}

function keepingPlace(parent, change) {
  const top = (node) => node.getBoundingClientRect().top;
  const read =
    top(parent) < 0 && [...parent.children].find((part) => part.getBoundingClientRect().bottom > innerHeight / 3);
  const before = read && top(read);
  change();
  if (read?.isConnected) scrollBy(0, top(read) - before);
}
