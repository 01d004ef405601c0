// The HTTP API. Every failure is an ApiError, in the server's shape; an abort stays an AbortError.
import { t } from "./words.js";

export class ApiError extends Error {
  constructor(path, status, { code, message, hint }) {
    // The server's errors are in English. Another language says what it can first.
    const summary = t.problem.summary(code);
    super(summary ?? message);
    Object.assign(this, { path, status, code, hint: summary ? `${message} ${hint}` : hint });
  }

  get offline() {
    return this.status === 0;
  }
}

export const isAbort = (error) => error.name === "AbortError";

const session = new EventTarget();
export const onSignedOut = (listener) => session.addEventListener("ended", listener, { once: true });

/** A template tag for paths and links, which encodes whatever is put into them. */
export const url = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/** In hex. `crypto.randomUUID` exists only under HTTPS and on localhost. */
export const randomId = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

async function send(method, path, body, { signal, headers, as = "json" } = {}) {
  const options = {
    method,
    signal,
    body: body && JSON.stringify(body),
    headers: { "X-Tieout-Page": "1", ...(body && { "Content-Type": "application/json" }), ...headers },
  };
  let response;
  try {
    response = await fetch(path, options);
    if (response.ok) return response.status === 204 ? null : await response[as]();
  } catch (error) {
    if (isAbort(error)) throw error;
    throw new ApiError(path, 0, { code: "offline", message: t.problem.offline, hint: t.problem.offlineHint });
  }
  if (response.status === 401) session.dispatchEvent(new Event("ended"));
  // A proxy's own error page is not JSON.
  const { error } = await response.json().catch(() => ({}));
  throw new ApiError(path, response.status, error ?? { message: t.problem.status(response.status) });
}

export const api = {
  get: (path, options) => send("GET", path, undefined, options),
  post: (path, body, options) => send("POST", path, body, options),
  put: (path, body) => send("PUT", path, body),
  delete: (path) => send("DELETE", path),
};
