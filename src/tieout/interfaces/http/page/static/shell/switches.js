// The quick switches for the interface's language and theme.
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { setLanguage, setTheme, settings } from "../lib/settings.js";
import { localeOf, otherLanguage, t } from "../lib/words.js";

export function languageSwitch() {
  const { code, name } = otherLanguage;
  return h("button.quiet", { type: "button", lang: localeOf(code), onclick: () => setLanguage(code) }, name);
}

export function themeSwitch() {
  const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  const onclick = () => {
    const showing = settings.theme === "system" ? systemTheme() : settings.theme;
    const other = showing === "dark" ? "light" : "dark";
    setTheme(other === systemTheme() ? "system" : other);
  };
  return iconButton("theme", t.nav.theme, { onclick });
}
