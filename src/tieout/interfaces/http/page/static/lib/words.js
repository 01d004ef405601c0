// The words of the interface, in its language. Reports arrive already worded, in their own.
import en from "../words/en.js";
import zh from "../words/zh.js";
import { settings } from "./settings.js";

export const language = settings.language === "zh" ? "zh" : "en";
export const t = { en, zh }[language];

export const localeOf = (code) => (code === "zh" ? "zh-CN" : "en");
export const locale = localeOf(language);
export const otherLanguage = language === "zh" ? { code: "en", name: en.name } : { code: "zh", name: zh.name };

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The time of day for today, and the date too for any other day. */
export function moment(iso) {
  const [then, now] = [new Date(iso), new Date()];
  const day = then.toDateString() !== now.toDateString() && { month: "short", day: "numeric" };
  const year = then.getFullYear() !== now.getFullYear() && { year: "numeric" };
  return then.toLocaleString(locale, { ...year, ...day, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}
