// The outline, with each section's spec: to edit at any time, and to approve while the job is held.

import { call } from "./api.js";
import { button, field, form } from "./controls.js";
import { el, fill, message } from "./dom.js";
import { t } from "./language.js";
import { sendBack } from "./rework.js";

export function outlineTab(job) {
  const node = el("div.panel.outline");
  const saved = el("span.muted", { role: "status" });
  let outline,
    edited = false,
    loadedFor;

  const touch = () => ([edited, saved.textContent] = [true, t("Not saved yet")]);
  const bound = (holder, key, tag, attributes = {}) => {
    const control = el(tag, { ...attributes, value: holder[key] ?? "" });
    control.oninput = () => {
      holder[key] = control.type === "number" ? (control.value === "" ? null : control.valueAsNumber) : control.value;
      touch();
    };
    return control;
  };

  function rearrange(change, place, selector = "input") {
    change(outline.sections);
    touch();
    draw();
    const row = node.querySelectorAll("li")[place];
    (row?.querySelector(`${selector}:enabled`) ?? row?.querySelector("input") ?? node.querySelector("input")).focus();
  }

  function row(item, n, all) {
    const move = (sign, by, name, label) =>
      button(
        sign,
        () => rearrange((items) => items.splice(n + by, 0, ...items.splice(n, 1)), n + by, `.${name}`),
        `quiet.${name}`,
        {
          "aria-label": label,
          title: label,
          disabled: !all[n + by],
        },
      );
    const remove = t("Remove {0}", item.heading);
    return el(
      "li",
      field(t("Heading"), bound(item, "heading", "input")),
      field(t("Words"), bound(item, "words", "input", { type: "number", min: 0 })),
      el(
        "div.tools",
        move("↑", -1, "up", t("Move up")),
        move("↓", 1, "down", t("Move down")),
        button("×", () => rearrange((items) => items.splice(n, 1), n), "quiet", {
          "aria-label": remove,
          title: remove,
          disabled: all.length < 2,
        }),
      ),
      field(t("Goal"), bound(item, "goal", "textarea", { rows: 2 })),
    );
  }

  async function save(pressed) {
    if (edited) await call("PUT", `${job.path}/outline`, outline);
    if (edited) [edited, saved.textContent] = [false, t("Saved")];
    if (pressed?.name !== "approve") return load();
    await call("POST", `${job.path}/approve`);
    location.hash = `#/${job.path}/article`;
  }

  function draw() {
    const add = () => rearrange((items) => items.push({ heading: "", goal: "" }), outline.sections.length);
    const fields = [
      field(t("Title"), bound(outline, "title", "input", { required: true })),
      el("ol", outline.sections.map(row)),
      el(
        "div.actions",
        button(t("Add a section"), add),
        button(t("Send the plan back"), () => sendBack(job, null, "plan")),
      ),
      el("p.muted", t("Only the sections that you add or change are written again.")),
    ];
    const discard = () => {
      [edited, saved.textContent] = [false, ""];
      load(true);
    };
    // Save comes first, so that Enter in a field never approves.
    const buttons = [
      el(job.status.held ? "button.plain" : "button.primary", t("Save the outline")),
      job.status.held && el("button.primary", { name: "approve" }, t("Approve and write")),
      button(t("Discard changes"), discard, "quiet"),
      saved,
    ];
    fill(node, form(fields, buttons, save));
  }

  async function load(discarding = false) {
    try {
      const fresh = await call("GET", `${job.path}/outline`);
      if (edited) return;
      const place = [...node.querySelectorAll("input, textarea, button")].indexOf(document.activeElement);
      const shown = JSON.stringify([fresh, job.status.held]);
      if (shown === node.dataset.shown && !discarding) return;
      [outline, node.dataset.shown] = [fresh, shown];
      draw();
      node.querySelectorAll("input, textarea, button")[place]?.focus({ preventScroll: true });
    } catch (error) {
      if (!outline)
        fill(
          node,
          el(
            "p.empty",
            error.status === 404 ? t("Sections appear here once there is a plan.") : message(error.message),
          ),
        );
    }
  }

  function update() {
    const planning = Object.entries(job.status.lights).filter(([light]) => /^(plan|spec)/.test(light));
    const now = JSON.stringify([
      planning,
      job.article?.title,
      job.article?.sections.map(({ id, revisions }) => revisions[`spec:${id}`]),
    ]);
    if (now !== loadedFor) load();
    loadedFor = now;
  }

  return { node, update };
}
