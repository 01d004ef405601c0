// Who has access. An admin invites people with a one-time link, and removes them.
import { api, url } from "../lib/api.js";
import { button, fill, h, submitting } from "../lib/dom.js";
import { field, select } from "../lib/fields.js";
import { attempt, copy, problem, toast } from "../lib/notices.js";
import { opener, openPopup } from "../lib/popup.js";
import { t } from "../lib/words.js";

const MAX_NAME = 300;
const words = t.people;

export default async function people({ signal }) {
  const [list, outcome] = [h("ul.queue.people"), h(".invitation")];

  async function load() {
    const directory = await api.get("/people", { signal });
    fill(list, directory.people.map((person) => item(person, directory.may_renew)));
    return directory;
  }

  async function invite(user, role) {
    try {
      const link = await api.post("/people", { user, role });
      fill(outcome, linkView(user, link.url)).querySelector("input").focus();
      await load();
    } catch (error) {
      fill(outcome, problem(error));
    }
  }

  function item({ user, name, roles, is_operator, has_joined, provider, may_remove }, mayRenew) {
    const facts = [
      is_operator && words.operator,
      roles.map((role) => role ?? (!is_operator && t.access.noRole)).filter(Boolean).join(t.comma),
      provider && words.through(provider),
      !has_joined && words.invited,
    ];
    const remove = (close) =>
      attempt(async () => {
        await api.delete(url`/people?user=${user}`);
        close();
        outcome.replaceChildren();
        toast(words.removed(name));
        await load();
      });
    const confirmation = (close) => [
      h("p", words.consequence(name)),
      provider && h("p.soft.small", words.stillAdmitted(provider)),
      h(".row.end", button(".primary", remove(close), words.confirmRemoval)),
    ];
    const isRenewable = mayRenew && may_remove && !provider && roles.length === 1;
    return h(
      "li",
      h("div", h("strong", name), h("p.soft.small", facts.filter(Boolean).join(" · "))),
      isRenewable && button(".quiet", () => invite(user, roles[0]), words.renew),
      may_remove && opener("close", words.remove, (anchor) => openPopup(anchor, words.remove, confirmation)),
    );
  }

  const { roles } = await load();
  return h(
    ".main-column.padded",
    h("header.heading", h("h1", t.nav.people), h("p.soft", words.about)),
    h("section.part", h("h2", words.invite), roles.length ? form(roles, invite) : h("p.soft", words.noRoles), outcome),
    h("section.part", h("h2", words.withAccess), list),
  );
}

function form(roles, invite) {
  // By position, since a role may have any name.
  const choice = select({ name: "role" }, roles.map(({ name }, at) => [`${at}`, name ?? t.access.noRole]), "0");
  const rights = h("p.soft.small");
  const describe = () => fill(rights, t.access.may(roles[choice.value].can.map((each) => t.access.permissions[each])));
  choice.addEventListener("change", describe);
  return h(
    "form.invitation-form",
    { onsubmit: submitting((data) => invite(data.get("user").trim(), roles[data.get("role")].name)) },
    h(
      ".row",
      field(words.name, h("input", { name: "user", required: true, maxlength: MAX_NAME, autocomplete: "off" })),
      field(words.role, choice),
      h("button.primary", words.makeLink),
    ),
    describe(),
  );
}

function linkView(user, link) {
  const input = h("input", { readonly: true, value: link, onfocus: () => input.select() });
  return [
    h(".row", field(words.linkFor(user), input), button("", () => copy(link, () => input.focus()), t.copy)),
    h("p.soft.small", words.linkAbout),
  ];
}
