// Requests to the server. A refusal becomes an Error with the server's own line, in the page's language.

import { language, t } from "./language.js";

/** A `body` with `files`, a list of [name, file], goes as a form; a Blob goes as it is; any other as JSON. */
export async function request(method, path, body, headers = {}) {
  const response = await fetch(`api/${path}`, {
    method,
    body: encoded(body),
    headers: { "X-Pressroom": "1", "X-Pressroom-Language": language, ...headers },
  }).catch(() => {
    throw new Error(t("The server does not answer. Check that it is running, then try again."));
  });
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  const error = new Error(said.error ?? t("The server answered with error {0}.", response.status));
  throw Object.assign(error, { status: response.status, kind: said.kind });
}

export const call = async (...asked) => (await request(...asked)).json();

function encoded(body) {
  if (body === undefined || body instanceof Blob) return body;
  const { files, ...fields } = body;
  if (!files) return new Blob([JSON.stringify(body)], { type: "application/json" });
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value != null) form.append(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  for (const [name, file] of files) form.append("files", file, name);
  return form;
}
