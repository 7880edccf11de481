// Trading the token for a cookie. The page keeps no copy of the token.

import { call } from "./api.js";
import { field, form } from "./controls.js";
import { view } from "./dialog.js";
import { el, message } from "./dom.js";
import { forgetEverything } from "./drafts.js";
import { t } from "./language.js";

/** With what the server says of itself: `guarded`, `model`, `file_bytes`, `table_bytes` by suffix, and `job_bytes`. */
export const session = { admitted: false, refusal: "" };

export async function enter(token) {
  try {
    const headers = token ? { Authorization: `Bearer ${token.replace(/[^!-~]/g, "?")}` } : {};
    Object.assign(session, await call("POST", "session", undefined, headers), { admitted: true });
  } catch (error) {
    if (error.status === 401) error.message = token ? t("That token is not right.") : "";
    Object.assign(session, { admitted: false, refusal: error.message });
    throw error;
  }
}

const windows = new BroadcastChannel("session");
windows.onmessage = left;

export async function leave() {
  try {
    await call("DELETE", "session");
  } catch (error) {
    if (error.status !== 401) return view(t("You are still signed in"), el("p.error", message(error.message)));
  }
  windows.postMessage("left");
  await left();
}

async function left() {
  await forgetEverything();
  dispatchEvent(new Event("session"));
}

export function signInScreen(entered) {
  const token = el("input", { type: "password", required: true, autocomplete: "current-password" });
  const made = form(field(t("Token"), token), [el("button.primary", t("Sign in"))], async () => {
    await enter(token.value.trim().split("#token=").at(-1));
    entered();
  });
  made.querySelector(".error").append(session.refusal);
  const how = t(
    "Open the link that `pressroom serve` showed at its first start, or enter the server's `PRESSROOM_TOKEN`.",
  );
  return { node: el("section.card.sign-in", el("h1", t("Sign in")), el("p.muted", message(how)), made) };
}
