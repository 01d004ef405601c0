// The metrics, rules, segments and named periods, to read and to search.
import { mayPropose, openDefinitionForm } from "../definitions/form.js";
import { button, fill, h } from "../lib/dom.js";
import { glossary } from "../lib/glossary.js";
import { icon } from "../lib/icons.js";
import { attempt } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { confirmTermButton } from "../report/actions.js";
import { termView } from "../report/term.js";

const KINDS = ["metrics", "rules", "segments", "periods"];

export default async function glossaryView({ me }) {
  let terms = await glossary({ afresh: true });
  const listing = h("div");
  const { search } = t.glossary;
  const input = h("input", { type: "search", placeholder: search, "aria-label": search, oninput: list });

  function list() {
    const wanted = input.value.trim().toLowerCase();
    const matches = ({ name, title, description, synonyms }) =>
      [name, title, description, ...synonyms].some((text) => text.toLowerCase().includes(wanted));
    const sections = KINDS.map((kind) => section(kind, terms[kind].filter(matches), confirmation)).filter(Boolean);
    fill(listing, sections.length ? sections : h("p.soft", wanted ? t.glossary.noMatch : t.glossary.empty));
  }

  async function reload() {
    terms = await glossary({ afresh: true });
    list();
  }

  const confirmation = (kind, { name, attestation }) =>
    me.can.includes("confirm") &&
    attestation &&
    attestation.source !== "product_confirmed" &&
    confirmTermButton(`${kind}.${name}`, reload);

  const holder = h("div");
  const propose = button("", attempt(() => openDefinitionForm(holder, propose)), icon("plus"), t.definitions.propose);

  list();
  return h(
    ".main-column.padded",
    h("header.heading", h("h1", t.nav.glossary), h("p.soft", t.glossary.about), h(".search", icon("search"), input)),
    mayPropose(me) && h(".part", propose, holder),
    listing,
  );
}

const section = (kind, terms, actionFor) =>
  terms.length > 0 &&
  h(
    "section.part",
    h("h2", t.glossary[kind].title),
    h("p.soft", t.glossary[kind].about),
    h(
      ".terms",
      terms.map((term) => termView(term, { full: true, action: actionFor(kind, term) })),
    ),
  );
