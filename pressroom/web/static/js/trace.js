// What happened in a job: a timeline for each agent, and the totals of each layer.

import { call } from "./api.js";
import { table } from "./controls.js";
import { el, message, redraw } from "./dom.js";
import { count, dollars, seconds, t } from "./language.js";
import { layerName, roleName } from "./names.js";
import { timeline } from "./timeline.js";

export function traceTab(job) {
  const [summary, steps] = [el("div"), el("div")];
  const node = el("div.panel.trace", summary, el("details", el("summary", t("Every step")), steps));
  let loadedFor,
    loading = false;

  async function update() {
    if (loading || loadedFor === job.status) return;
    [loading, loadedFor] = [true, job.status];
    try {
      const { layers } = await call("GET", `${job.path}/trace`);
      const all = layers.flatMap((layer) => layer.steps).sort((a, b) => a.started - b.started);
      redraw(summary, layers, () =>
        all.length ? [timeline(all), layerTable(layers)] : el("p.empty", t("No step has finished yet.")),
      );
      redraw(steps, all, stepTable);
    } catch (error) {
      redraw(summary, error.message, (why) => el("p.error", message(why)));
    }
    loading = false;
    update();
  }

  return { node, update };
}

const layerTable = (layers) =>
  table(
    [t("Layer"), t("Time"), t("Calls"), t("Tokens in"), t("Tokens out"), t("Cost"), t("Last decision")],
    layers.map((layer) => [
      layer.stopped ? el("strong.stopped", layerName(layer.layer)) : layerName(layer.layer),
      seconds(layer.seconds),
      ...[layer.calls, layer.input_tokens, layer.output_tokens].map(count),
      dollars(layer.cost),
      el("span.decision", layer.decision),
    ]),
  );

const stepTable = (steps) =>
  table(
    [t("Agent"), t("Work"), t("Time"), t("Tokens in"), t("Tokens out"), t("Cost"), t("Decision")],
    steps.map(({ role, light, seconds: time, call: asked, decision }) => [
      roleName(role),
      el("code", light),
      seconds(time),
      ...(asked ? [count(asked.input_tokens), count(asked.output_tokens), dollars(asked.cost)] : ["", "", ""]),
      el("span.decision", asked?.error ?? decision),
    ]),
  );
