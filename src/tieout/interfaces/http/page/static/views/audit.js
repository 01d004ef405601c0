// The audit trail, latest first.
import { entryView } from "../approvals/trail.js";
import { api } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";

const AT_ONCE = 100;

export default async function audit({ signal }) {
  const list = h("ol.trail");
  const more = button(".quiet", attempt(load), t.audit.earlier);
  let before;

  async function load() {
    more.hidden = true;
    const query = new URLSearchParams({ limit: AT_ONCE, ...(before && { before }) });
    const events = await api.get(`/audit?${query}`, { signal }).finally(() => (more.hidden = false));
    list.append(...events.map((event) => entryView(event, true)));
    more.hidden = events.length < AT_ONCE;
    before = events.at(-1)?.id;
  }

  await load();
  return h(
    ".main-column.padded",
    h("header.heading", h("h1", t.nav.audit), h("p.soft", t.audit.about)),
    h("section.part", list.children.length ? [list, more] : h("p.soft", t.audit.empty)),
  );
}
