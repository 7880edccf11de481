// One stream of server-sent events, for as long as a screen is shown.

import { call } from "./api.js";
import { language, t } from "./language.js";
import { session } from "./session.js";

const RETRY_MS = 1000;

/** `handlers` go by the event's name; `handlers.error` gets a lasting refusal. It ends when `signal` aborts. */
export function listen(path, { error: refused, ...handlers }, signal) {
  let source, retry;
  const notice = (text) => (document.getElementById("connection").textContent = text);

  function close() {
    source?.close();
    clearTimeout(retry);
  }

  // A browser gives one host six connections, so a hidden tab gives its own back.
  function open() {
    close();
    if (document.hidden || signal.aborted) return;
    source = new EventSource(`api/${path}?language=${language}`);
    source.onerror = reconnect;
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => {
        const payload = JSON.parse(event.data);
        notice(payload.passing ? payload.error : "");
        if (!payload.error) handle(payload);
        else if (!payload.passing) refused(payload.error);
      });
    }
  }

  // EventSource's own retries stop at the first error from a proxy, and cannot tell that the token has changed.
  function reconnect() {
    close();
    retry = setTimeout(async () => {
      const reply = await call("POST", "session").catch((error) => error);
      if (signal.aborted) return;
      const reached = !(reply instanceof Error);
      // A server that was started again may have another token, or a model.
      if (reached ? reply.model !== session.model : reply.status === 401) return dispatchEvent(new Event("session"));
      if (reached) return open();
      notice(t("The connection to the server is lost. Trying again…"));
      reconnect();
    }, RETRY_MS);
  }

  document.addEventListener("visibilitychange", open, { signal });
  signal.addEventListener("abort", () => {
    close();
    notice("");
  });
  open();
}

/** For what no event tells of. */
export function every(milliseconds, signal, work) {
  const timer = setInterval(() => document.hidden || work(), milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}
