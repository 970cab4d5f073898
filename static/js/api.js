// Talking to the server.

import { go, refresh, toast } from "./page.js";

/** The response, or an error with the server's own words. */
export async function request(method, url, body) {
  const response = await fetch(url, {
    method,
    headers: { Accept: "application/json", "Content-Type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
    keepalive: method !== "GET" && JSON.stringify(body ?? "").length < 10000,
  }).catch(() => {
    throw new Error("The server cannot be reached. Reload to see whether this was saved.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (response.status === 409) await refresh();
  throw Object.assign(new Error(answer.detail), { actions: answer.actions });
}

/** Write, say what was done, and show the result: here, or at `next` or the answer's own URL. */
export async function write(method, url, body, next) {
  const answer = await (await request(method, url, body)).json();
  const message = [answer.message, answer.warning].filter(Boolean).join("\n");
  if (next ?? answer.url) return go(next ?? answer.url, message);
  await refresh();
  toast(message);
  return answer;
}
