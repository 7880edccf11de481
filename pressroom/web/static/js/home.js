// The first screen: a new brief beside the board's jobs.

import { call } from "./api.js";
import { blankDraft, briefForm, dropDraft, NEW_BRIEF } from "./compose.js";
import { arrange, el, message, redraw } from "./dom.js";
import { recall } from "./drafts.js";
import { engineNote } from "./engine.js";
import { moment, t } from "./language.js";
import { absentAgents, badge, standing } from "./names.js";
import { listen } from "./stream.js";

export function homeScreen(signal) {
  const [warning, list] = [el("p.notice"), el("ul.jobs")];
  const empty = el("p.empty", { hidden: true }, t("No jobs yet. The first brief that you send appears here."));

  function board({ jobs, agents }) {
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
      el("section.card", el("h1", t("New article")), engineNote(), composer()),
      el("section", el("h2", t("Jobs")), warning, empty, list),
    ),
  };
}

function composer() {
  const draft = recall(NEW_BRIEF) ?? blankDraft();
  return briefForm(NEW_BRIEF, draft, [el("button.primary", t("Start"))], async (body) => {
    const { job } = await call("POST", "jobs", body);
    await dropDraft(NEW_BRIEF, draft);
    location.hash = `#/jobs/${job}`;
  });
}

const jobLink = (job) =>
  el(
    "a",
    { href: `#/jobs/${job.job}` },
    el("strong", job.title || job.job),
    el(
      "small",
      el("code", job.job),
      " · ",
      moment(job.created),
      job.members.length > 0 && ` · ${t("Pieces: {0}", job.members.length)}`,
    ),
    badge(standing(job)),
  );
