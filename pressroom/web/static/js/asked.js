// What stands above the article, for the person who asked for it: requirements, remarks and waivers.

import { errorLine } from "./controls.js";
import { el, message } from "./dom.js";
import { t } from "./language.js";
import { badge, statusName } from "./names.js";
import { decision, problemWords } from "./problems.js";

const STATUSES = ["unmet", "waived", "unchecked", "met"];

export function forTheRequester(job, { requirements, remarks, notices, rules, waived }) {
  const errors = errorLine();
  const waiver = (problem) => [
    el("span", problemWords(problem)),
    decision(job, problem, t("Take the waiver back"), errors, { method: "DELETE", step: "waive", style: "quiet" }),
  ];
  const tally = STATUSES.map((status) => [status, requirements.filter((each) => each.status === status).length])
    .filter(([, count]) => count)
    .map(([status, count]) => `${statusName(status)} ${count}`);
  const unmet = requirements.some(({ status }) => status === "unmet");
  const said = [...new Set([...remarks, ...notices])];
  return [
    fold([t("What was asked"), el("small", tally.join(" · "))], requirements.map(requirement), unmet),
    fold(t("Remarks on this job"), said.map(remark), true),
    fold(t("Rules followed"), rules.map(remark), false),
    fold(t("Waived problems"), waived.map(waiver), true),
    errors,
  ];
}

const remark = (words) => el("span", message(words));

const requirement = ({ asked, status, why }) => [el("span", asked, why && el("small", message(why))), badge(status)];

function fold(title, lines, open) {
  const items = lines.map((line) => el("li", line));
  return items.length > 0 && el("details", { open }, el("summary", title), el("ul", items));
}
