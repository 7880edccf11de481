// A lane for each agent, with a bar for each step. Work that overlaps takes more rows.

import { el } from "./dom.js";
import { count, dollars, seconds, t } from "./language.js";
import { ROLES, roleName } from "./names.js";

/** `steps` are in order of their start. */
export function timeline(steps) {
  // The wait for a person's note would squeeze the work into a sliver.
  const longestPause = Math.max(0.05, ...steps.map((step) => step.seconds / 2));
  let [cut, until] = [steps[0].started, steps[0].started];
  const placed = steps.map((step) => {
    cut += Math.max(step.started - until - longestPause, 0);
    until = Math.max(until, step.started + step.seconds);
    return { ...step, start: step.started - cut };
  });
  const length = until - cut || 1;
  const axis = el(
    "div.axis",
    [0, 0.5, 1].map((share) => el("small", seconds(length * share))),
  );
  const legend = el(
    "p.legend",
    el("span.bar"),
    t("Step"),
    el("span.bar.call"),
    t("Model call"),
    cut > steps[0].started && el("span", t("Pauses are shortened.")),
  );
  return el(
    "div.timeline",
    ROLES.map((role) =>
      lane(
        role,
        placed.filter((step) => step.role === role),
        length,
      ),
    ),
    axis,
    legend,
  );
}

function lane(role, steps, length) {
  const ends = [];
  const rows = new Map(); // by light, so that a model call lies on the step that made it
  const bars = steps.map((step) => {
    const end = step.start + step.seconds;
    let row = rows.get(step.light);
    if (row === undefined || (ends[row].light !== step.light && ends[row].end > step.start)) {
      row = [...ends, { end: 0 }].findIndex((last) => last.end <= step.start);
    }
    rows.set(step.light, row);
    ends[row] = { light: step.light, end: Math.max(end, ends[row]?.end ?? 0) };
    const bar = el(step.call ? (step.call.error ? "span.bar.call.failed" : "span.bar.call") : "span.bar", {
      title: `${step.name} · ${seconds(step.seconds)} · ${step.call?.error ?? step.decision}`,
    });
    Object.assign(bar.style, {
      left: `${(100 * step.start) / length}%`,
      width: `${(100 * step.seconds) / length}%`,
      top: `${row * 14 + 6}px`,
    });
    return bar;
  });
  const track = el("div.track", { role: "img", "aria-label": t("Steps: {0}", steps.length) }, bars);
  track.style.minHeight = `${ends.length * 14 + 8}px`;
  return [el("div.agent", el("strong", roleName(role)), el("small", spent(steps))), track];
}

function spent(steps) {
  const calls = steps.flatMap((step) => step.call ?? []);
  if (!calls.length) return t("No model calls");
  const failed = calls.filter((call) => call.error).length;
  const paid = calls.filter((call) => call.input_tokens || call.cost);
  const sum = (of) => paid.reduce((total, call) => total + of(call), 0);
  const said = [
    t("Calls: {0}", calls.length),
    failed > 0 && t("Failed calls: {0}", failed),
    paid.length > 0 && t("{0} tokens", count(sum((call) => call.input_tokens + call.output_tokens))),
    paid.length > 0 && paid.every((call) => call.cost !== null) && dollars(sum((call) => call.cost)),
  ];
  return said.filter(Boolean).join(" · ");
}
