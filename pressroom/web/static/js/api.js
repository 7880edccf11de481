// Requests to the server. A refusal becomes an Error with the server's own line.

import { t } from "./language.js";

export async function request(method, path, body, headers = {}) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(`api/${path}`, {
    method,
    body: isJson ? JSON.stringify(body) : body,
    headers: { "X-Pressroom": "1", ...(isJson && { "Content-Type": "application/json" }), ...headers },
  }).catch(() => {
    throw new Error(t("The server does not answer. Check that it is running, then try again."));
  });
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  const error = new Error(said.error ?? t("The server answered with error {0}.", response.status));
  throw Object.assign(error, { status: response.status });
}

export const call = async (...asked) => (await request(...asked)).json();
