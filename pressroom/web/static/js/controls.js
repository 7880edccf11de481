// Buttons, fields and forms that show a refusal where it happened.

import { el, fill, message } from "./dom.js";

export const errorLine = () => el("p.error", { role: "alert" });

/** Runs `work` once at a time. The control stays enabled, since disabling it would drop the focus. */
export async function attempt(control, errors, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  fill(errors);
  try {
    await work();
  } catch (error) {
    fill(errors, message(error.message)).scrollIntoView({ block: "nearest" });
  } finally {
    control.ariaBusy = null;
  }
}

export const button = (label, onclick, style = "plain", attributes = {}) =>
  el(`button.${style}`, { type: "button", onclick, ...attributes }, label);

export const action = (label, errors, work, style) =>
  button(label, (event) => attempt(event.currentTarget, errors, work), style);

/** `buttons[0]` submits it, and so does Ctrl or Cmd with Enter. */
export function form(fields, buttons, work) {
  const errors = errorLine();
  const made = el("form", fields, errors, el("div.actions", buttons));
  made.onsubmit = (event) => {
    event.preventDefault();
    attempt(event.submitter ?? buttons[0], errors, () => work(event.submitter));
  };
  made.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) made.requestSubmit();
  };
  return made;
}

export const field = (label, control) => el("label.field", el("span", label), control);

export const tick = (label, input) => el("label.tick", input, el("span", label));

export function choice(options, chosen) {
  const select = el(
    "select",
    options.map(([value, label]) => el("option", { value }, label)),
  );
  if (chosen !== undefined) select.value = chosen;
  return select;
}

export function table(heads, rows) {
  const head = el(
    "thead",
    el(
      "tr",
      heads.map((name) => el("th", { scope: "col" }, name)),
    ),
  );
  const body = el(
    "tbody",
    rows.map((cells) =>
      el(
        "tr",
        cells.map((cell) => el("td", cell)),
      ),
    ),
  );
  return el("div.scroller", el("table.data", head, body));
}
