// What this browser remembers: the language and the theme of the interface.
const KEY = "tieout.settings";

export const settings = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  theme: "system",
  ...JSON.parse(localStorage.getItem(KEY)),
};

document.documentElement.dataset.theme = settings.theme;

export function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  remember({ theme });
}

export function setLanguage(language) {
  remember({ language });
  location.reload();
}

function remember(change) {
  localStorage.setItem(KEY, JSON.stringify(Object.assign(settings, change)));
}
