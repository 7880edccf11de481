// A job's title and outcome, and what can be done to the job as a whole.

import { call } from "./api.js";
import { offersModel } from "./brief.js";
import { change } from "./changes.js";
import { action, button, errorLine } from "./controls.js";
import { confirmFirst } from "./dialog.js";
import { el, message, redraw } from "./dom.js";
import { followUp, translate } from "./further.js";
import { count, dollars, moment, t } from "./language.js";
import { absentAgents, badge, isBatch, standing, waitName } from "./names.js";
import { sendBack } from "./rework.js";
import { session } from "./session.js";

const STOPPED = ["failed", "blocked", "cancelled"];

export function jobHeading(job) {
  const [title, state, details, actions] = [
    el("h1"),
    el("span", { role: "status" }),
    el("span.muted"),
    el("div.actions"),
  ];
  const [notice, refused, errors] = [el("p.notice"), el("p.error", { role: "status" }), errorLine()];
  const post = (what) => () => call("POST", `${job.path}/${what}`);

  const withModel = () =>
    confirmFirst(
      t("Write it with {0}?", session.model),
      t("The brief and its sources are sent to that model, and the job is planned afresh. Text written by hand stays."),
      t("Write it with the model"),
      () => change("POST", `${job.path}/with-model`),
    );

  const remove = () =>
    confirmFirst(
      t("Delete this job?"),
      t("Its sources, revisions and evidence leave the board for good."),
      t("Delete"),
      async () => {
        await call("DELETE", job.path);
        location.hash = "#/";
      },
    );

  const link = (tab, label, style) => el(`a.${style}`, { href: `#/${job.path}/${tab}` }, label);
  const approve = () => change("POST", `${job.path}/approve`, { revision: job.article.revisions.plan });
  const steps = {
    model: () => button(t("Write it with the model"), withModel, "primary"),
    mend: () => link("brief", t("Change the brief or files"), "plain"),
    retry: () => action(t("Retry"), errors, post("retry")),
    outline: () => link("outline", t("Read the outline"), "primary"),
    approve: () => action(t("Approve and write"), errors, approve, "primary"),
    note: () => button(t("Send a note"), () => sendBack(job, null, "plan")),
    follow: () => button(t("Follow up"), () => followUp(job)),
    translate: () => button(t("Translate"), () => translate(job)),
    batch: () => el("a.plain", { href: `#/jobs/${job.status.batch}` }, t("The whole batch")),
    cancel: () => action(t("Cancel job"), errors, post("cancel")),
    remove: () => button(t("Delete"), remove),
  };

  function update() {
    const { status, article } = job;
    // Copy and pictures have no title of their own, so the list's stands for it.
    const name = (article?.kind === "analysis" && article.title) || status.title || job.id;
    document.title = `${name} · Pressroom`;
    title.lang = article?.language ?? "";
    redraw(title, name, () => name);
    redraw(state, standing(status), badge);
    redraw(details, article?.usage ?? {}, (usage) => [
      el("code", job.id),
      ["", moment(status.created), ...spending(status, usage)].join(" · "),
    ]);
    redraw(notice, explanation(status, article?.problems.length), message);
    const before = refused.textContent;
    redraw(refused, article?.refused ?? [], (notes) => message(notes.join(" ")));
    // The note was sent from far down the page, where nothing else shows that it came to nothing.
    if (refused.textContent && !before) refused.scrollIntoView({ block: "nearest" });
    const offered = Object.keys(steps).filter((step) => offers(job)[step]);
    redraw(actions, offered, () => offered.map((step) => steps[step]()));
  }

  return {
    node: el("header.job-heading", el("div", title, el("p.details", state, details)), actions, notice, refused, errors),
    update,
  };
}

/** Which steps make sense for the job as it stands. */
function offers(job) {
  const { outcome, lights, sections, held, abandoned, batch } = job.status;
  const stopped = outcome && [outcome, ...Object.values(lights)].some((word) => STOPPED.includes(word));
  const finished = outcome && !stopped && job.article && !isBatch(job);
  return {
    model: outcome && offersModel(job) && !isBatch(job),
    mend: stopped && !isBatch(job),
    retry: outcome ? stopped : abandoned,
    outline: held && !isBatch(job),
    approve: held && isBatch(job),
    note: sections.length > 0 && !stopped,
    follow: finished,
    translate: finished && session.model && job.article.kind !== "image",
    batch,
    cancel: !outcome,
    remove: true,
  };
}

function spending({ engine }, { calls, input_tokens, output_tokens, cost }) {
  if (engine === "quote") return [t("Quoted, with no model")];
  return calls ? [t("{0} tokens", count(input_tokens + output_tokens)), ...(cost == null ? [] : [dollars(cost)])] : [];
}

function explanation({ outcome, held, layer, reason, agents, waits, abandoned, members }, problems) {
  if (held && members.length)
    return t("This makes {0} pieces. Nothing is written until you approve it.", members.length);
  if (held) return t("The outline is ready. Nothing is written until you approve it.");
  if (!outcome && abandoned) return t("The command that ran this job was stopped. Retry continues it here.");
  // A turn at the model comes in moments, and a notice for it would only flicker.
  const delays = new Set(Object.values(waits).filter((wait) => wait !== "slot"));
  if (!outcome) return absentAgents(agents) || [...delays].map(waitName).join(" · ");
  if (outcome === "cancelled") return t("Retry continues it from what is done.");
  if (outcome === "needs_attention" && layer === "acceptance" && problems) {
    return t("Open problems: {0}. Each stands in the article, to send back, edit or waive.", problems);
  }
  return reason ?? "";
}
