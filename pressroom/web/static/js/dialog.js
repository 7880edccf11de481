// Modal dialogs. They lie outside what live updates redraw, so nothing typed in one is ever lost to an update.

import { button, form } from "./controls.js";
import { el } from "./dom.js";
import { t } from "./language.js";

/** Shows `fields` above a button that runs `work`, and closes once that has succeeded. */
export function ask({ title, fields, label, work, wide = false, style = "primary" }) {
  const dialog = el(wide ? "dialog.wide" : "dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const confirm = el(`button.${style}`, label);
  const made = form(fields, [confirm, button(t("Cancel"), () => dialog.close())], async () => {
    await work();
    dialog.close();
  });
  let typed = false;
  made.oninput = (event) => (typed ||= event.target.matches("textarea"));
  // A stray Escape should not cost a paragraph.
  dialog.addEventListener("cancel", (event) => typed && event.preventDefault());
  dialog.append(el("h2", title), made);
  document.body.append(dialog);
  dialog.showModal();
  return confirm;
}

export const confirmFirst = (title, warning, label, work) =>
  ask({ title, fields: el("p", warning), label, work, style: "danger" }).nextSibling.focus();
