// Signing in: by the one-time link, by a provider, or with a token. The address is kept, so a shared link survives it.
import { api } from "../lib/api.js";
import { fill, h, submitting } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { brand } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { languageSwitch, themeSwitch } from "./switches.js";

const WANTED = "tieout.wanted";
const WANTED_MS = 3_600_000;

const startSession = (token) => api.post("/auth/session", { token }).then(() => localStorage.removeItem(WANTED));

/** A sign-in link replaces the address, or opens in another tab, so the browser keeps the one that was wanted. */
function rememberAddress() {
  if (location.hash.length > "#/".length) {
    localStorage.setItem(WANTED, JSON.stringify({ hash: location.hash, until: Date.now() + WANTED_MS }));
  }
}

function wantedAddress() {
  const { hash, until } = JSON.parse(localStorage.getItem(WANTED)) ?? {};
  return until > Date.now() ? hash : "#/";
}

export async function redeemLink() {
  const [, code] = location.hash.match(/^#\/signin\/(.+)$/) ?? [];
  if (!code) return;
  history.replaceState(null, "", `/${wantedAddress()}`);
  // A spent link is no problem for someone who is still signed in from it.
  await startSession(code).catch((refusal) => api.get("/me").catch(() => Promise.reject(refusal)));
}

/** `reason` names the word that says why the user is here, if it is not a first visit. */
export async function signIn(app, reason) {
  rememberAddress();
  const notice = h("p.notice", { role: "alert" }, reason && t.signIn[reason]);
  const providers = h(".providers");
  const token = h("input", { type: "password", name: "token", required: true, autocomplete: "off" });

  async function submit(data) {
    try {
      await startSession(data.get("token").trim().split("#/signin/").at(-1)); // a whole link will do too
      location.reload(); // nothing of an earlier user's stays in memory
    } catch (error) {
      fill(notice, error.status === 401 ? t.signIn.badToken : error.message);
      token.select();
    }
  }

  const card = h(
    "main.card",
    h("header", brand(), languageSwitch(), themeSwitch()),
    h("h1", t.signIn.title),
    h("p.soft", t.promise),
    notice,
    providers,
    h("form", { onsubmit: submitting(submit) }, field(t.signIn.token, token), h("button.primary", t.signIn.submit)),
    h("p.soft.small", t.signIn.help(h("code", "tieout serve"), h("code", "tieout token create"))),
  );
  app.replaceChildren(card);
  document.title = `${t.signIn.title} · tieout`;
  token.focus();
  addEventListener("hashchange", () => location.reload());

  const methods = await api.get("/auth/methods").catch(() => ({ providers: [] }));
  const next = encodeURIComponent(`/${location.hash}`);
  const offer = ({ title, url }) => h("a.button", { href: `${url}?next=${next}` }, t.signIn.with(title));
  fill(providers, methods.providers.map(offer));
}
