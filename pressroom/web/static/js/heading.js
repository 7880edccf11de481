// A job's title and outcome, and what can be done to the job as a whole.

import { call } from "./api.js";
import { action, button, errorLine } from "./controls.js";
import { confirmFirst } from "./dialog.js";
import { el, message, redraw } from "./dom.js";
import { count, dollars, moment, t } from "./language.js";
import { absentAgents, badge, layerName, standing } from "./names.js";

const STOPPED = ["failed", "blocked", "cancelled"];

export function jobHeading(job) {
  const [title, state, details, actions] = [
    el("h1"),
    el("span", { role: "status" }),
    el("span.muted"),
    el("div.actions"),
  ];
  const [notice, errors] = [el("p.notice"), errorLine()];
  const post = (what) => () => call("POST", `${job.path}/${what}`);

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

  function update() {
    const { status, article } = job;
    const name = article?.title || status.title || job.id;
    document.title = `${name} · Pressroom`;
    title.lang = article?.language ?? "";
    redraw(title, name, () => name);
    redraw(state, standing(status), badge);
    redraw(details, article?.usage ?? {}, (usage) => [
      el("code", job.id),
      ["", moment(status.created), ...spending(status, usage)].join(" · "),
    ]);
    redraw(notice, explanation(status, article?.problems.length), message);
    const stopped = [status.outcome, ...Object.values(status.lights)].some((word) => STOPPED.includes(word));
    redraw(actions, [standing(status), stopped], () => [
      status.outcome && stopped && action(t("Retry"), errors, post("retry"), "primary"),
      status.held && el("a.primary", { href: `#/${job.path}/outline` }, t("Read the outline")),
      !status.outcome && action(t("Cancel job"), errors, post("cancel")),
      button(t("Delete"), remove),
    ]);
  }

  return {
    node: el("header.job-heading", el("div", title, el("p.details", state, details)), actions, notice, errors),
    update,
  };
}

function spending({ engine }, { calls, input_tokens, output_tokens, cost }) {
  if (engine === "quote") return [t("Quoted, with no model")];
  return calls ? [t("{0} tokens", count(input_tokens + output_tokens)), ...(cost == null ? [] : [dollars(cost)])] : [];
}

function explanation({ outcome, held, layer, reason, agents }, problems) {
  if (held) return t("The outline is ready. Nothing is written until you approve it.");
  if (!outcome) return absentAgents(agents);
  if (outcome === "cancelled") return t("Retry continues it from what is done.");
  if (outcome === "needs_attention" && layer === "acceptance" && problems) {
    return t("Open problems: {0}. Each stands in the article, to send back, edit or waive.", problems);
  }
  return layer && reason ? t("{0}: {1}", layerName(layer), reason) : (reason ?? "");
}
