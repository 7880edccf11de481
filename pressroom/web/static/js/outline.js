// The outline, with each section's spec: to edit at any time, and to approve while the job is held.

import { call } from "./api.js";
import { change } from "./changes.js";
import { button, field, form } from "./controls.js";
import { el, fill, message } from "./dom.js";
import { forget, keep, recall } from "./drafts.js";
import { t } from "./language.js";
import { outlineList } from "./names.js";
import { sendBack } from "./rework.js";

export function outlineTab(job) {
  const node = el("div.panel.outline");
  const saved = el("span.muted", { role: "status" });
  const path = `${job.path}/outline`;
  let outline = recall(path),
    edited = outline !== null,
    loadedFor;

  function touch() {
    [edited, saved.textContent] = [true, t("Not saved yet")];
    keep(path, outline);
  }

  function settle(words) {
    [edited, saved.textContent] = [false, words];
    forget(path);
  }

  const bound = (holder, key, tag, attributes = {}) => {
    const control = el(tag, { ...attributes, value: holder[key] ?? "" });
    control.oninput = () => {
      holder[key] = control.type === "number" ? (control.value === "" ? null : control.valueAsNumber) : control.value;
      touch();
    };
    return control;
  };

  function rearrange(alter, place, selector = "input") {
    alter(outline.sections);
    touch();
    draw();
    const row = node.querySelectorAll("ol > li")[place];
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
    const takeOut = (items) => outline.removed.push(...items.splice(n, 1).filter(({ id }) => id));
    return el(
      "li",
      field(t("Heading"), bound(item, "heading", "input")),
      field(t("Words"), bound(item, "words", "input", { type: "number", min: 0 })),
      el(
        "div.tools",
        move("↑", -1, "up", t("Move up")),
        move("↓", 1, "down", t("Move down")),
        button("×", () => rearrange(takeOut, n), "quiet", {
          "aria-label": remove,
          title: remove,
          disabled: all.length < 2,
        }),
      ),
      field(t("Goal"), bound(item, "goal", "textarea", { rows: 2 })),
    );
  }

  function removedRow(item, n) {
    const bringBack = () => rearrange((items) => items.push(...outline.removed.splice(n, 1)), outline.sections.length);
    return el("p", item.heading || item.goal, " ", button(t("Bring it back"), bringBack, "quiet"));
  }

  async function compare() {
    const theirs = await call("GET", path);
    const sections = outline.sections.map((item) => ({ ...item, revision: null }));
    return {
      theirs: outlineList(theirs),
      mine: outlineList(outline),
      against: { revision: theirs.revision, sections },
    };
  }

  async function save(pressed) {
    let { revision } = outline;
    if (edited) {
      const reply = await change("PUT", path, outline, compare);
      settle(reply ? t("Saved") : "");
      if (!reply) return load(true);
      revision = reply.revision;
    }
    if (pressed?.name !== "approve") return load();
    const unseen = async () => ({ ...(await compare()), mine: t("Approve and write") });
    if (!(await change("POST", `${job.path}/approve`, { revision }, unseen))) return load(true);
    location.hash = `#/${job.path}/article`;
  }

  function draw() {
    const add = () => rearrange((items) => items.push({ heading: "", goal: "" }), outline.sections.length);
    const fields = [
      field(t("Title"), bound(outline, "title", "input", { required: true })),
      el("ol", outline.sections.map(row)),
      outline.removed.length > 0 && el("div.removed", el("h3", t("Removed sections")), outline.removed.map(removedRow)),
      el(
        "div.actions",
        button(t("Add a section"), add),
        button(t("Send a note"), () => sendBack(job, null, "plan")),
      ),
      el("p.muted", t("Only the sections that you add or change are written again.")),
    ];
    const discard = () => {
      settle("");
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
      const fresh = await call("GET", path);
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
    if (edited && !node.firstChild) {
      touch();
      draw();
    }
    const planning = Object.entries(job.status.lights).filter(([light]) => /^(plan|spec)/.test(light));
    const now = JSON.stringify([
      planning,
      job.article?.revisions.plan,
      job.article?.sections.map(({ id, revisions }) => revisions[`spec:${id}`]),
    ]);
    if (now !== loadedFor) load();
    loadedFor = now;
  }

  return { node, update };
}
