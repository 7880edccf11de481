// What happened in a job: a timeline for each agent, and the totals of each layer.

import { call } from "./api.js";
import { table } from "./controls.js";
import { el, message, redraw } from "./dom.js";
import { count, dollars, seconds, t } from "./language.js";
import { layerName, lightName, roleName } from "./names.js";
import { every } from "./stream.js";
import { timeline } from "./timeline.js";

const REFRESH_MS = 2000;

export function traceTab(job, signal) {
  const [summary, steps] = [el("div"), el("div")];
  const node = el("div.panel.trace", summary, el("details", el("summary", t("Every step")), steps));
  let loadedFor,
    loading = false;

  async function update() {
    if (loading || loadedFor === job.status) return;
    [loading, loadedFor] = [true, job.status];
    try {
      const trace = await call("GET", `${job.path}/trace`);
      const { layers } = trace;
      const all = layers.flatMap((layer) => layer.steps).sort((a, b) => a.started - b.started);
      const named = all.map((step) => ({ ...step, name: lightName(job, step.light) }));
      redraw(summary, trace, () =>
        all.length ? [timeline(named), layerTable(trace)] : el("p.empty", t("No step has finished yet.")),
      );
      redraw(steps, named, stepTable);
    } catch (error) {
      redraw(summary, error.message, (why) => el("p.error", message(why)));
    }
    loading = false;
    update();
  }

  // A call that ends changes no light, so no event tells of it.
  every(REFRESH_MS, signal, () => {
    if (node.hidden || !job.status || job.status.outcome || job.status.held) return;
    loadedFor = null;
    update();
  });

  return { node, update };
}

function layerTable({ layers, waiting, seconds: total, calls, failed_calls: failed }) {
  const rows = layers.map((layer) => [
    layer.stopped ? el("strong.stopped", layerName(layer.layer)) : layerName(layer.layer),
    seconds(layer.seconds),
    ...[layer.calls, layer.input_tokens, layer.output_tokens].map(count),
    dollars(layer.cost),
    el("span.decision", layer.decision),
  ]);
  const between = el("span.decision", t("For an agent, a turn with the model, a step under way, or a person"));
  const sum = (name) => count(layers.reduce((all, layer) => all + layer[name], 0));
  const failures = failed > 0 && t("Failed calls: {0}", failed);
  return table(
    [t("Stage"), t("Time"), t("Calls"), t("Tokens in"), t("Tokens out"), t("Cost"), t("Last decision")],
    [
      ...rows,
      [t("Waiting"), seconds(waiting), "", "", "", "", between],
      [
        el("strong", t("In all")),
        seconds(total),
        count(calls),
        sum("input_tokens"),
        sum("output_tokens"),
        "",
        failures,
      ],
    ],
  );
}

const stepTable = (steps) =>
  table(
    [t("Agent"), t("Work"), t("Time"), t("Tokens in"), t("Tokens out"), t("Cost"), t("Decision")],
    steps.map(({ role, name, seconds: time, call: asked, decision }) => [
      roleName(role),
      name,
      seconds(time),
      ...(asked ? [count(asked.input_tokens), count(asked.output_tokens), dollars(asked.cost)] : ["", "", ""]),
      el("span.decision", asked?.error ?? decision),
    ]),
  );
