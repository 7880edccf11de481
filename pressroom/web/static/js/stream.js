// One stream of server-sent events, for as long as a screen is shown.

import { call } from "./api.js";
import { t } from "./language.js";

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
    source = new EventSource(`api/${path}`);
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
      const failure = await call("POST", "session").then(
        () => null,
        (error) => error,
      );
      if (signal.aborted) return;
      if (failure?.status === 401) return dispatchEvent(new Event("signed-out"));
      if (!failure) return open();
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
