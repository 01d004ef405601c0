// What the user's schedules and alerts have sent, and below it the schedules and alerts themselves.
import { api, url } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { attempt, toast } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { refreshCounts } from "../shell/counts.js";
import { nextRun, runList } from "../watches/runs.js";

const SHOWN = 10;
const words = t.watches;

export default async function inbox({ signal }) {
  const [received, watches] = [h("div"), h("div")];

  async function load() {
    const [runs, found] = await Promise.all(["/inbox", "/watches"].map((path) => api.get(path, { signal })));
    showRuns(runs, Math.max(SHOWN, runs.findLastIndex((run) => run.unread) + 1));
    fill(watches, found.length ? h("ul.queue.watches", found.map((watch) => item(watch, load))) : h("p.soft", words.none));
    const ids = runs.filter((run) => run.unread).map((run) => run.id);
    if (ids.length) await api.post("/inbox/read", { ids }, { signal }).then(refreshCounts);
  }

  function showRuns(runs, count) {
    const more = runs.length > count && button(".quiet", () => showRuns(runs, runs.length), words.earlier);
    fill(received, runs.length ? runList(runs.slice(0, count)) : h("p.soft", words.empty), more);
  }

  await load();
  return h(
    ".main-column.padded",
    h("header.heading", h("h1", t.nav.inbox), h("p.soft", words.about)),
    h("section.part", h("h2", words.received), received),
    h("section.part", h("h2", words.yours), watches),
  );
}

function item({ id, title, description, next_run, stopped, is_firing }, reload) {
  const path = url`/watches/${id}`;
  const history = h("div");
  const action = (label, work) => button(".quiet", attempt(() => work().then(reload)), label);
  const run = () => api.post(`${path}/runs`).then(({ status }) => toast(words.kinds[status]));
  const toggleHistory = attempt(async () => {
    const runs = history.hasChildNodes() ? null : await api.get(`${path}/runs`);
    fill(history, runs && (runs.length ? runList(runs) : h("p.soft", words.neverRun)));
  });
  return h(
    "li",
    h("strong", title, is_firing && h("span.badge", { "data-status": "alert" }, words.firing)),
    h("p.soft", description, " ", next_run ? nextRun(next_run) : (stopped ?? words.paused)),
    h(
      ".row",
      action(words.runNow, run),
      action(next_run ? words.pause : words.resume, () => api.put(path, { paused: Boolean(next_run) })),
      button(".quiet", toggleHistory, words.history),
      action(words.remove, async () => confirm(words.sure(title)) && api.delete(path)),
    ),
    history,
  );
}
