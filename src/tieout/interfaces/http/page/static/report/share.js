// Sharing a report. Opening the dialog shares nothing: it says who could open a link, and offers to make one.
import { api } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { icon } from "../lib/icons.js";
import { attempt, copy, toast } from "../lib/notices.js";
import { opener, openPopup } from "../lib/popup.js";
import { t } from "../lib/words.js";
import { refreshHistory } from "../shell/history.js";

const words = t.share;

export function shareButton(path, { share_id }) {
  const element = opener("link", null, async (anchor) => {
    const sharing = await api.get(`${path}/share`);
    mark(sharing.url);
    openPopup(anchor, words.title, (close) => dialog(sharing, close));
  });

  function mark(link) {
    element.classList.toggle("shared", Boolean(link));
    return fill(element, icon("link"), link ? words.shared : words.title);
  }

  function dialog({ url, roles }, close) {
    const body = h(".sharing");
    const names = roles.map((role) => role ?? words.noRole);
    const audience = h("p.soft.small", roles.length ? words.who(names.join(t.comma)) : words.nobody);
    const changed = (link) => (mark(link), refreshHistory());
    const create = attempt(async () => {
      const made = await api.put(`${path}/share`);
      changed(made.url);
      showLink(made.url).querySelector("input").focus();
    });
    const revoke = attempt(async () => {
      await api.delete(`${path}/share`);
      changed(null);
      close();
      toast(words.revoked);
    });

    function showLink(link) {
      const input = h("input", { readonly: true, value: link, onfocus: () => input.select() });
      const copyLink = () => copy(link, () => input.focus()).then(() => input.matches(":focus") || close());
      const buttons = [button(".quiet", revoke, words.revoke), button(".primary", copyLink, words.copy)];
      return fill(body, field(words.link, input), audience, h(".row.end", buttons));
    }

    if (url) return showLink(url);
    const offer = roles.length ? button(".primary", create, words.create) : button("", close, t.close);
    return fill(body, h("p", words.notShared), audience, h(".row.end", offer));
  }

  return mark(share_id);
}
