// Proposing a definition. The form makes a fragment of tieout.yaml, and leads to the request that previews it.
import { api, url } from "../lib/api.js";
import { button, fill, h, submitting, uniqueId } from "../lib/dom.js";
import { field, oneOf, select } from "../lib/fields.js";
import { glossary, named } from "../lib/glossary.js";
import { problem } from "../lib/notices.js";
import { t } from "../lib/words.js";

const MAX_REASON = 2000;
const words = t.definitions;

const input = (name, value, more) => field(words.fields[name], h("input", { name, value, autocomplete: "off", ...more }));
const code = (name, value, more) =>
  field(words.fields[name], h("textarea.code", { name, rows: 2, spellcheck: "false", ...more }, value));
const required = { required: true };

/** A metric, a segment or a rule. Naming one that exists fills in its definition, and only what is edited is sent. */
const entry = (section, fieldsOf) => ({
  fields(draft, terms) {
    const [list, rest] = [uniqueId(), h(".fields")];
    const show = (name, where) => {
      const term = named(terms[section], name);
      fill(rest, fieldsOf({ ...term, ...(where && { where }) }), input("synonyms"));
      rest.dataset.term = term?.name ?? "";
    };
    const oninput = ({ target }) => (rest.dataset.term || named(terms[section], target.value)) && show(target.value);
    show(draft.name, draft.where);
    const names = h("datalist", { id: list }, terms[section].map(({ name, title }) => h("option", { value: name }, title)));
    return [input("name", draft.name, { ...required, list, oninput, pattern: "\\S+" }), names, rest];
  },
  fragment({ name, synonyms, ...typed }, terms) {
    const term = named(terms[section], name) ?? {};
    const was = (key) => term[key === "formula" ? "sql" : key] ?? "";
    const edits = Object.entries(typed).filter(([key, value]) => value !== was(key).trim());
    const added = synonyms.split(/[,，、]/).map((word) => word.trim()).filter(Boolean);
    const keys = Object.fromEntries(edits.map(([key, value]) => [key, value || null]));
    return { [section]: { [name]: { ...keys, ...(added.length && { synonyms: added }) } } };
  },
});

const rowFields = ({ table, where }) => [input("table", table, required), code("where", where, required)];

const KINDS = {
  metric: entry("metrics", ({ sql, where, parts }) =>
    parts?.length
      ? code("formula", sql)
      : [code("sql", sql, { placeholder: "SUM(orders.amount)" }), code("where", where)],
  ),
  synonym: {
    fields(draft, terms) {
      const titled = (section) => terms[section].map(({ name, title }) => [JSON.stringify([section, name]), title]);
      const columns = terms.cuts.map(({ table, column, title }) => [
        JSON.stringify(["tables", table, "columns", column.slice(table.length + 1)]),
        `${title} (${column})`,
      ]);
      const meanings = [["", words.choose], ...["metrics", "segments", "periods"].flatMap(titled), ...columns];
      const chosen = draft.name ? JSON.stringify(["metrics", draft.name]) : "";
      return [
        input("word", draft.word, required),
        field(words.fields.means, select({ name: "means", ...required }, meanings, chosen)),
      ];
    },
    fragment: ({ word, means }) => JSON.parse(means).reduceRight((inner, key) => ({ [key]: inner }), { synonyms: [word] }),
  },
  segment: entry("segments", rowFields),
  rule: entry("rules", rowFields),
  join: {
    fields: () => code("on", "", { ...required, placeholder: "orders.customer_id = customers.id" }),
    fragment: ({ on }) => ({ joins: [on] }),
  },
  note: {
    fields: ({ text }) => field(words.fields.text, h("textarea", { name: "text", rows: 3, ...required }, text)),
    fragment: ({ text }) => ({ notes: [text] }),
  },
};

/** `promptedBy` are the trace ids of the questions that it should put right. */
export async function definitionForm({ draft = { kind: "metric" }, reason, promptedBy = [], cancel }) {
  const terms = await glossary({ afresh: true });
  const [fields, errorBox, send] = [h(".fields"), h("div"), h("button.primary", words.preview)];
  const show = (kind) => fill(fields, KINDS[kind].fields(kind === draft.kind ? draft : {}, terms));

  async function propose(data) {
    const { kind, reason, ...typed } = Object.fromEntries([...data].map(([name, value]) => [name, value.trim()]));
    const yaml = JSON.stringify(KINDS[kind].fragment(typed, terms));
    send.disabled = true;
    try {
      const { approval } = await api.post("/definitions", { yaml, reason, prompted_by: promptedBy });
      location.assign(url`#/approvals/${approval.id}`);
    } catch (error) {
      fill(errorBox, problem(error));
    }
    send.disabled = false;
  }

  show(draft.kind);
  return h(
    "form.definition",
    { onsubmit: submitting(propose) },
    h(
      "div",
      { role: "radiogroup", "aria-label": words.kind, onchange: ({ target }) => show(target.value) },
      oneOf("kind", words.kinds, draft.kind),
    ),
    fields,
    input("reason", reason?.slice(0, MAX_REASON), { maxlength: MAX_REASON }),
    errorBox,
    h(".row", send, button("", cancel, t.cancel)),
  );
}

export const mayPropose = (me) => me.can.includes("propose") || me.can.includes("confirm");

/** Opens the form in `holder`, and gives the focus back to `opener` when it is cancelled. */
export async function openDefinitionForm(holder, opener, options) {
  const cancel = () => (fill(holder), opener.focus());
  fill(holder, await definitionForm({ ...options, cancel }))
    .querySelector(":checked")
    .focus();
}
