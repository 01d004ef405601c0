// The approval queue: what waits, and then what has been decided.
import { proposalForm } from "../approvals/propose.js";
import { badge, summary } from "../approvals/request.js";
import { api, url } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { poll } from "../lib/poll.js";
import { moment, t } from "../lib/words.js";
import { refreshCounts } from "../shell/counts.js";

const LISTS = ["/approvals", "/approvals?all=true"];
const POLL_MS = 5000;
const words = t.approvals;

export default async function approvals({ me, signal }) {
  const lists = h("div");
  let shown;

  async function load() {
    const [waiting, latest] = await Promise.all(LISTS.map((path) => api.get(path, { signal })));
    const state = JSON.stringify([waiting, latest]);
    if (state === shown) return;
    if (shown) refreshCounts();
    shown = state;
    const decided = latest.filter(({ id }) => !waiting.some((each) => each.id === id));
    fill(
      lists,
      h("section.part", h("h2", words.waiting), waiting.length ? list(waiting) : h("p.soft", words.nothingWaits)),
      decided.length > 0 && h("section.part", h("h2", words.decided), list(decided)),
    );
  }

  await load();
  poll(load, signal, POLL_MS);
  const proposal = me.fixable.length > 0 && proposalForm(me.fixable);
  return h(".main-column.padded", h("header.heading", h("h1", t.nav.approvals), h("p.soft", words.about), proposal), lists);
}

const list = (requests) => h("ul.queue", requests.map(item));

const item = (request) =>
  h(
    "li",
    h(
      "a",
      { href: url`#/approvals/${request.id}` },
      h("strong", request.words || (request.kind === "undo" ? words.kinds.undo : request.sql)),
      badge(request.status),
      h("span.soft.small", [summary(request), request.asked_by, moment(request.at)].join(" · ")),
    ),
  );
