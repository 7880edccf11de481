// The board's fixed words, as a reader sees them.

import { el } from "./dom.js";
import { t } from "./language.js";

const named = (table) => (word) => table()[word] ?? word;

export const statusName = named(() => ({
  pending: t("Pending"),
  working: t("Working"),
  waiting: t("Waiting"),
  rework: t("Sent back"),
  done: t("Done"),
  blocked: t("Blocked"),
  failed: t("Failed"),
  accepted: t("Accepted"),
  needs_attention: t("Needs attention"),
  cancelled: t("Cancelled"),
  held: t("Awaiting approval"),
  live: t("In progress"),
  candidate: t("Candidate"),
  adopted: t("Adopted"),
  paused: t("Paused"),
  rejected: t("Rejected"),
  met: t("Met"),
  unmet: t("Not met"),
  waived: t("Waived"),
  unchecked: t("Not checked"),
}));

export const roleName = named(() => ({
  planner: t("Planner"),
  writer: t("Writer"),
  visual: t("Visual"),
  reviewer: t("Reviewer"),
  person: t("An editor"),
}));

export const workName = named(() => ({
  plan: t("Plan"),
  spec: t("Goal"),
  text: t("Text"),
  figure: t("Figure"),
  review: t("Review"),
  rows: t("A job for each row"),
  note: t("Your note"),
}));

export const waitName = named(() => ({
  slot: t("Waiting for its turn with the model"),
  rate_limit: t("The model's server is busy or limiting the rate; trying again"),
  outage: t("The model's server failed; trying again"),
  silence: t("The model has been asked, and has written nothing yet"),
}));

export const layerName = named(() => ({
  contract: t("Planning"),
  fact: t("Reading the sources"),
  source_identity: t("Finding the subject"),
  route: t("Choosing a method"),
  execution: t("Writing and drawing"),
  visual_judge: t("Checking pictures"),
  acceptance: t("Review"),
}));

export const kindName = named(() => ({
  analysis: t("Analysis"),
  fact: t("Factual answers"),
  sales: t("Sales copy"),
  image: t("Images"),
  mixed: t("Text with images"),
}));

export const kindOf = (light) => light.split(":")[0];
export const sectionOf = (light) => light?.split(":")[1]?.split(".")[0];
export const isBatch = (job) => "rows" in job.status.lights;
export const standing = (job) => job.outcome ?? (job.held ? "held" : "live");
export const badge = (word) => el("span.badge", { "data-status": word }, statusName(word));

export function sectionName(job, id) {
  const place = job.status.sections.findIndex((section) => section.id === id);
  return job.status.sections[place]?.heading || (place < 0 ? t("A removed section") : t("Section {0}", place + 1));
}

export function lightName(job, light) {
  const work = workName(kindOf(light));
  return sectionOf(light) ? t("{0}: {1}", work, sectionName(job, sectionOf(light))) : work;
}

export function outlineList({ title, sections }) {
  const items = sections.map(({ heading, goal, words }) =>
    el("li", heading, el("small", goal, words ? ` · ${words}` : "")),
  );
  return [el("strong", title), el("ol.outline-list", items)];
}

export const ROLES = ["planner", "writer", "visual", "reviewer"];

export function absentAgents(running) {
  const absent = ROLES.filter((role) => !running.includes(role))
    .map(roleName)
    .join(t(", "));
  return absent && t("Not running: {0}. Work waits until `pressroom up` starts them.", absent);
}
