// Line icons on a 20 × 20 grid. They are decoration: whatever holds one also has a name.
import { h, svg } from "./dom.js";

const PATHS = {
  bars: "M5 16v-5m5 5V4m5 12V8",
  chart_bar: "M4 5h12M4 10h8M4 15h5",
  chart_column: "M5 16v-5m5 5V4m5 12V8",
  chart_heatmap: "M4 4h12v4H4zM4 8h8v4H4zM4 12h4v4H4zM8 4v8m4-8v4",
  chart_line: "m3 14 4.5-5 4 3L17 5",
  chart_list: "M4 5h12M4 10h12M4 15h12",
  chart_pie: "M17 10a7 7 0 1 1-14 0 7 7 0 0 1 14 0M10 3v7l5 5",
  chart_pivot: "M3.5 4h13v12h-13zM3.5 8h13M8 4v12",
  chart_stacked: "M4 16V8h4v8zM12 16V4h4v12zM4 12h4m4-3h4",
  bell: "M4 14h12c-1.3-1.3-1.5-2.5-1.5-6a4.5 4.5 0 0 0-9 0c0 3.5-.2 4.7-1.5 6m4.5 2.5a1.7 1.7 0 0 0 3 0",
  book: "M10 5.5C8.5 4.3 6 4 3 4v11c3 0 5.5.3 7 1.5 1.5-1.2 4-1.5 7-1.5V4c-3 0-5.5.3-7 1.5v11",
  clock: "M17 10a7 7 0 1 1-14 0 7 7 0 0 1 14 0M10 6v4l2.5 2",
  close: "m5 5 10 10M15 5 5 15",
  copy: "M7 7h9v9H7zM4 13V4h9",
  download: "M10 3v10m-4-4 4 4 4-4M4 16.5h12",
  flag: "M5 17V4h10l-2 3.5 2 3.5H5",
  grid: "M3.5 3.5h5v6h-5zM11.5 3.5h5v3h-5zM3.5 12.5h5v4h-5zM11.5 9.5h5v7h-5z",
  leave: "M8 4H4v12h4m5-9 3 3-3 3m3-3H8",
  link: "m8 12 4-4M9 5.5l1-1a3.9 3.9 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 0 1 4.5 10l1-1",
  menu: "M3 5.5h14M3 10h14M3 14.5h14",
  more: "M5 10a.6.6 0 1 1 0-.01M10.5 10a.6.6 0 1 1 0-.01M16 10a.6.6 0 1 1 0-.01",
  next: "m8 5 5 5-5 5",
  people: "M11 7a3 3 0 1 1-6 0 3 3 0 0 1 6 0M2.5 16.5c.5-5 10.5-5 11 0M13 4.3a3 3 0 0 1 0 5.4m2.2 3.3c1.3.7 2.1 1.8 2.3 3.5",
  pin: "M7 3h6M8 3v5l-3 4h10l-3-4V3m-2 9v5",
  plus: "M10 4v12M4 10h12",
  previous: "m12 5-5 5 5 5",
  retry: "M16 10a6 6 0 1 1-2-4.5L16 7.5m0-4v4h-4",
  search: "M14 9A5 5 0 1 1 4 9a5 5 0 0 1 10 0m-1.4 3.6L16.5 16.5",
  send: "M10 16V4M5 9l5-5 5 5",
  sliders: "M3 6.5h7m4 0h3M3 13.5h3m4 0h7M14 6.5a2 2 0 1 1-4 0 2 2 0 0 1 4 0m-4 7a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  source: "m7 6-4 4 4 4m6-8 4 4-4 4",
  steps: "M3 5.5h7M6.5 10h7m-3.5 4.5h7",
  stop: "M6 6h8v8H6z",
  theme: "M16.5 11.5a6.7 6.7 0 1 1-8-8 5.7 5.7 0 0 0 8 8",
  tick: "m4 10.5 4 4 8-9",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));

export const iconButton = (name, label, attributes) =>
  h("button.icon-button", { type: "button", "aria-label": label, title: label, ...attributes }, icon(name));

export const brand = (tag = "span", attributes = {}) =>
  h(`${tag}.brand`, attributes, h("img", { src: "/static/icon.svg", alt: "" }), "tieout");
