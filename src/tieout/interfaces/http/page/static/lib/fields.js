// Form controls, each with its label.
import { h } from "./dom.js";

export const field = (label, control) => h("label.field", h("span", label), control);

export const group = (legend, ...children) => h("fieldset", h("legend", legend), children);

/** A checkbox or a radio button, drawn as a pill. */
export const choice = (type, name, value, checked, ...label) =>
  h("label.choice", h("input", { type, name, value, checked }), label);

/** Radio buttons for `{ value: label }`. An absent choice is the value "none". */
export const oneOf = (name, labels, chosen) =>
  h(
    ".choices",
    entries(labels).map(([value, label]) => choice("radio", name, value, value === (chosen ?? "none"), label)),
  );

export const select = (attributes, labels, chosen) =>
  h(
    "select",
    attributes,
    entries(labels).map(([value, label]) => h("option", { value, selected: value === (chosen ?? "none") }, label)),
  );

/** What `oneOf` or `select` put in a form's data. */
export const picked = (data, name) => (data.get(name) === "none" ? null : data.get(name));

const entries = (labels) => (Array.isArray(labels) ? labels : Object.entries(labels));
