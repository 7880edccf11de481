// The first screen: a new brief beside the board's jobs.

import { composer } from "./compose.js";
import { arrange, el, message, redraw } from "./dom.js";
import { moment, t } from "./language.js";
import { absentAgents, badge, standing } from "./names.js";
import { listen } from "./stream.js";

export function homeScreen(signal) {
  const [engine, warning, list] = [el("p.muted"), el("p.notice"), el("ul.jobs")];
  const empty = el("p.empty", { hidden: true }, t("No jobs yet. The first brief that you send appears here."));

  function board({ jobs, agents, engine: name }) {
    const quoting = t(
      "No model is set, so articles are quoted from their sources. `PRESSROOM_MODEL` has them written.",
    );
    redraw(engine, name, () =>
      message(
        name === "quote" ? quoting : t("A model writes from your sources, and each claim is checked against them."),
      ),
    );
    redraw(warning, absentAgents(agents), message);
    empty.hidden = jobs.length > 0;
    arrange(
      list,
      jobs.map((job) => job.job),
      () => el("li"),
    ).forEach((row, n) => redraw(row, jobs[n], jobLink));
  }

  listen("events", { board, error: (why) => redraw(warning, why, message) }, signal);
  return {
    node: el(
      "div.home",
      el("section.card", el("h1", t("New article")), engine, composer()),
      el("section", el("h2", t("Jobs")), warning, empty, list),
    ),
  };
}

const jobLink = (job) =>
  el(
    "a",
    { href: `#/jobs/${job.job}` },
    el("strong", job.title || job.job),
    el("small", el("code", job.job), " · ", moment(job.created)),
    badge(standing(job)),
  );
