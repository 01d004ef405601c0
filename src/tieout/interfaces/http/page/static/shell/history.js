// The user's threads, newest first, or the past answers that match a search.
import { api, url } from "../lib/api.js";
import { fill, h, whenPaused } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { moment, t } from "../lib/words.js";

const LIMIT = 50;
const MAX_CHARACTERS = 200;
const changes = new EventTarget();
let starting = null;

export const refreshHistory = () => changes.dispatchEvent(new Event("change"));

/** If this fails the mark stays, until the thread is next shown. */
export const markRead = (threadId) => api.post(url`/threads/${threadId}/read`).then(refreshHistory, () => {});

/** A thread whose first question is on its way, which the server cannot list yet. With null, there is none. */
export function showStarting(thread) {
  if (starting === thread) return;
  starting = thread;
  refreshHistory();
}

export function createHistory(onListed) {
  const list = h("ul.threads", { "aria-label": t.history.label });
  const { search } = t.history;
  const input = h("input", { type: "search", maxlength: MAX_CHARACTERS, placeholder: search, "aria-label": search });

  const load = whenPaused(async (signal) => {
    const words = input.value.trim();
    // If this fails the list stays as it was, and the view says what is wrong.
    const items = await (words ? matches(words, signal) : threads(signal)).catch(() => null);
    if (!items) return;
    fill(list, items.length ? items.map(item) : h("li.soft.empty", words ? t.history.noMatch : t.history.empty));
    onListed();
  });

  input.addEventListener("input", load);
  changes.addEventListener("change", load);
  load();
  return h(".history", h(".search", icon("search"), input), list);
}

async function threads(signal) {
  const found = await api.get(url`/threads?limit=${LIMIT}`, { signal });
  const listed = found.map((thread) => ({ ...thread, href: url`#/t/${thread.thread_id}` }));
  const isUnlisted = starting && !found.some(({ thread_id }) => thread_id === starting.threadId);
  return isUnlisted ? [{ ...starting, href: "#/" }, ...listed] : listed;
}

async function matches(words, signal) {
  const found = await api.get(url`/reports?q=${words}&limit=${LIMIT}`, { signal });
  return found.map(({ question, at, answer }) => ({
    href: url`#/t/${answer.thread_id}/${answer.trace_id}`,
    title: question,
    at,
  }));
}

const mark = (kind, ...content) => h(`i.${kind}`, { role: "img", "aria-label": t.history[kind], title: t.history[kind] }, content);

const item = ({ href, title, at, is_unread, is_shared }) =>
  h(
    "li",
    h(
      "a",
      { href, title },
      h("span", title),
      is_shared && mark("shared", icon("link")),
      is_unread && mark("answered"),
      h("time", { datetime: at }, moment(at)),
    ),
  );
