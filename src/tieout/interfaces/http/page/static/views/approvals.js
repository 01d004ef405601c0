// The approval queue: what waits, and then what has been decided.
import { badge, summary } from "../approvals/request.js";
import { api, url } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment, t } from "../lib/words.js";

const LISTS = ["/approvals", "/approvals?all=true"];
const words = t.approvals;

export default async function approvals({ signal }) {
  const [waiting, latest] = await Promise.all(LISTS.map((path) => api.get(path, { signal })));
  const decided = latest.filter(({ id }) => !waiting.some((each) => each.id === id));
  return h(
    ".main-column.padded",
    h("header.heading", h("h1", t.nav.approvals), h("p.soft", words.about)),
    h("section.part", h("h2", words.waiting), waiting.length ? list(waiting) : h("p.soft", words.nothingWaits)),
    decided.length > 0 && h("section.part", h("h2", words.decided), list(decided)),
  );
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
