// Preferences: those for answers, which the server keeps for every interface, and those for this browser.
import { api, url } from "../lib/api.js";
import { fill, h, submitting } from "../lib/dom.js";
import { field, group, oneOf, select } from "../lib/fields.js";
import { iconButton } from "../lib/icons.js";
import { attempt, toast } from "../lib/notices.js";
import { setLanguage, setTheme, settings } from "../lib/settings.js";
import { language, t } from "../lib/words.js";

const MAX_NOTE = 300;
const words = t.preferences;
const DECIMALS = [["none", words.automatic], ...Array.from({ length: 11 }, (_, count) => [`${count}`, `${count}`])];

const load = (signal) => api.get(url`/preferences?language=${language}`, { signal });
const forget = (id) => api.delete(url`/preferences/${id}`);

export default async function preferences({ me, signal }) {
  const kept = await load(signal);
  return h(
    ".main-column.padded",
    h("header.heading", h("h1", t.nav.preferences), h("p.soft", words.about)),
    part(words.answers, words.answersAbout, answerSettings(kept)),
    part(words.notes, me.model ? words.notesAbout : words.notesUnused, notes(kept)),
    part(words.browser, null, browserSettings()),
    part(t.access.title, t.access.may(me.can.map((each) => t.access.permissions[each])), missingViews(me)),
  );
}

const missingViews = ({ can }) => !can.includes("admin") && h("p.soft", t.access.notAdmin(h("code", "tieout token link")));

const part = (title, about, content) => h("section.part", h("h2", title), about && h("p.soft", about), content);

function answerSettings(kept) {
  const current = (id) => kept.find((preference) => preference.id === id)?.value;
  const onchange = attempt(async ({ target: { name, value } }) => {
    if (value === "none") await forget(name);
    else await api.post("/preferences", { [name]: name === "decimals" ? Number(value) : value });
    toast(words.saved);
  });
  return h(
    ".settings",
    { onchange },
    field(words.moneyScale, select({ name: "money_scale" }, words.scales, current("money_scale"))),
    field(words.decimals, select({ name: "decimals" }, DECIMALS, current("decimals"))),
    field(words.language, select({ name: "language" }, words.languages, current("language"))),
  );
}

function notes(kept) {
  const list = h("ul.notes");
  const input = h("input", { name: "note", required: true, maxlength: MAX_NOTE, placeholder: words.noteExample });
  const show = (all) => fill(list, all.filter(({ id }) => id.startsWith("note_")).map(item));
  const item = ({ id, text }) =>
    h("li", h("span", text), iconButton("close", words.forget(text), { onclick: () => remove(id) }));

  const add = attempt(async () => {
    await api.post("/preferences", { note: input.value });
    input.value = "";
    show(await load());
  });
  const remove = attempt(async (id) => {
    await forget(id);
    show(await load());
    input.focus();
  });

  show(kept);
  return [list, h("form.row", { onsubmit: submitting(add) }, field(words.newNote, input), h("button", words.add))];
}

function browserSettings() {
  const onchange = ({ target: { name, value } }) => (name === "theme" ? setTheme : setLanguage)(value);
  return h(
    ".settings",
    { onchange },
    group(words.interface, oneOf("interface", { zh: "中文", en: "English" }, language)),
    group(words.theme, oneOf("theme", words.themes, settings.theme)),
  );
}
