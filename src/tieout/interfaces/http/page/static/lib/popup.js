// A small modal dialog beside the control that opened it; on a phone, a panel at the bottom.
import { h, uniqueId } from "./dom.js";
import { icon } from "./icons.js";
import { attempt } from "./notices.js";

const GAP = 8;

/** A button whose `open` is given the button itself, to open a dialog beside. */
export function opener(symbol, label, open) {
  const element = h("button.quiet", { type: "button", "aria-haspopup": "dialog" }, symbol && icon(symbol), label);
  element.addEventListener(
    "click",
    attempt(() => open(element)),
  );
  return element;
}

/** `content` is given the function that closes the dialog. */
export function openPopup(anchor, title, content) {
  const id = uniqueId();
  const close = () => dialog.close();
  const body = h(".popup-body", h("h2.label", { id }, title), content(close));
  const dialog = h("dialog.popup", { "aria-labelledby": id }, body);
  const sizes = new ResizeObserver(() => place(dialog, anchor.getBoundingClientRect()));
  dialog.addEventListener("mousedown", (event) => {
    if (event.target !== dialog) return;
    event.preventDefault(); // or the press would take the focus that closing gives back
    close();
  });
  dialog.addEventListener("close", () => {
    sizes.disconnect();
    dialog.remove();
  });
  document.querySelector("main").append(dialog); // so that it goes when the view does
  dialog.showModal();
  sizes.observe(dialog);
}

function place(dialog, anchor) {
  const { offsetWidth: width, offsetHeight: height } = dialog;
  const fitsBelow = anchor.bottom + height + 2 * GAP < innerHeight;
  const top = fitsBelow ? anchor.bottom + GAP : anchor.top - height - GAP;
  dialog.style.setProperty("--top", `${Math.max(GAP, top)}px`);
  dialog.style.setProperty("--left", `${Math.max(GAP, Math.min(anchor.left, innerWidth - width - 3 * GAP))}px`);
}
