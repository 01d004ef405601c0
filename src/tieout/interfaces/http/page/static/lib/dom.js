// Builds elements. Strings only ever become text nodes or attribute values, so no data can become markup.

/** `h("a.chip", { href, onclick }, "text", child)`. Attributes are optional, and absent values are skipped. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag || "div"), selector, rest);

export const svg = (selector, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);

/** Replaces an element's children, which may be nested in arrays or absent. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

export const button = (classes, onclick, ...children) =>
  h(`button${classes}`, { type: "button", onclick }, ...children);

/** Wraps a submit handler, which is given the form's data. */
export const submitting = (handle) => (event) => {
  event.preventDefault();
  handle(new FormData(event.target));
};

let ids = 0;
export const uniqueId = () => `id-${++ids}`;

/** Runs `work` once typing pauses. Its first argument aborts when a later call overtakes it. */
export function whenPaused(work, milliseconds = 150) {
  let timer, latest;
  return (...values) => {
    clearTimeout(timer);
    latest?.abort();
    latest = new AbortController();
    timer = setTimeout(work, milliseconds, latest.signal, ...values);
  };
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;
