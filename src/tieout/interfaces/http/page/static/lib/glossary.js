// The metrics, rules and dimensions that the user's role may see. The source panel and the chips share one copy.
import { api, url } from "./api.js";
import { language } from "./words.js";

const FRESH_MS = 60_000;
let kept = { at: -Infinity };

export async function glossary({ afresh = false } = {}) {
  if (afresh || Date.now() - kept.at > FRESH_MS) {
    kept = { terms: await api.get(url`/glossary?language=${language}`), at: Date.now() };
  }
  return kept.terms;
}

export const named = (terms, name) => terms.find((term) => term.name === name);
