// A row of icon buttons that picks one way to show something.
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";

/** `choices` are pairs of a name and its label. Each name has an icon, `chart_NAME`. */
export function switcher(label, choices, chosen, onChange) {
  const press = (name) => {
    for (const [index, [each]] of choices.entries()) buttons[index].ariaPressed = `${each === name}`;
    onChange(name);
  };
  const buttons = choices.map(([name, title]) =>
    iconButton(`chart_${name}`, title, { "aria-pressed": `${name === chosen}`, onclick: () => press(name) }),
  );
  return h(".switcher", { role: "group", "aria-label": label }, buttons);
}
