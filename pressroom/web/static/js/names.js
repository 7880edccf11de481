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
  rejected: t("Rejected"),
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
  spec: t("Spec"),
  text: t("Text"),
  figure: t("Figure"),
  review: t("Review"),
}));

export const layerName = named(() => ({
  contract: t("Contract"),
  fact: t("Facts"),
  source_identity: t("Source identity"),
  route: t("Route"),
  execution: t("Execution"),
  visual_judge: t("Visual judge"),
  acceptance: t("Acceptance"),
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
export const standing = (job) => job.outcome ?? (job.held ? "held" : "live");
export const badge = (word) => el("span.badge", { "data-status": word }, statusName(word));

export const ROLES = ["planner", "writer", "visual", "reviewer"];

export function absentAgents(running) {
  const absent = ROLES.filter((role) => !running.includes(role))
    .map(roleName)
    .join(t(", "));
  return absent && t("Not running: {0}. Work waits until `pressroom up` starts them.", absent);
}
