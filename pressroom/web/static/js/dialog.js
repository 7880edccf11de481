// Modal dialogs. They lie outside what live updates redraw, so nothing typed in one is ever lost to an update.

import { button, form } from "./controls.js";
import { el } from "./dom.js";
import { t } from "./language.js";

function open(title, wide, content) {
  const dialog = el(wide ? "dialog.wide" : "dialog", { "aria-label": title, onclose: () => dialog.remove() });
  dialog.append(el("h2", title), ...content(() => dialog.close()));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Shows `fields` above a button that runs `work`, and closes once that has succeeded. Returns the button.
 *
 * Closing it keeps what was typed. `discard` adds a button that gives that up.
 */
export function ask({ title, fields, label, work, discard, wide = false, style = "primary" }) {
  const confirm = el(`button.${style}`, label);
  open(title, wide, (close) => {
    const closingAfter = (step) => async () => {
      await step();
      close();
    };
    const others = discard
      ? [button(t("Close"), close), button(t("Discard changes"), closingAfter(discard), "quiet")]
      : [button(t("Cancel"), close)];
    return [form(fields, [confirm, ...others], closingAfter(work))];
  });
  return confirm;
}

export const confirmFirst = (title, warning, label, work) =>
  ask({ title, fields: el("p", warning), label, work, style: "danger" }).nextSibling.focus();

export const view = (title, content) =>
  open(title, true, (close) => [
    el("div.viewed", { tabindex: 0 }, content),
    el("div.actions", button(t("Close"), close)),
  ]);

/** The key of the option that was pressed, or undefined. Each of `options` is [label, style]. */
export function choose(title, content, options, wide = false) {
  return new Promise((resolve) => {
    const dialog = open(title, wide, (close) => {
      const option = ([key, [label, style]]) =>
        button(
          label,
          () => {
            resolve(key);
            close();
          },
          style,
        );
      const cancel = button(t("Cancel"), close, "plain", { autofocus: true });
      return [el("div.stack", content, el("div.actions", Object.entries(options).map(option), cancel))];
    });
    dialog.addEventListener("close", () => resolve());
  });
}
