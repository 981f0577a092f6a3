// Small parts that every view uses. All text reaches the page as text nodes, so no name can become markup.

export const LISTED = 5; // lines in a card
export const NEEDS_KERNEL = "needs a running kernel: in a notebook, run the cell again.";

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}

export const h = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const card = (title, ...content) => h("section", { class: "card" }, h("h4", { title }, title), content);
export const note = (...text) => h("p", { class: "note" }, text);
export const notice = (...content) => h("div", { class: "notice" }, content);
export const counted = (amount, noun) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
export const quoted = (word) => (word === "</s>" ? "(end)" : `“${word}”`);

// Of a long prefix, the last words are the ones that were chosen.
export const briefly = (change) => change.replace(/^(the text begins ").+((?: \S+){3})$/, "$1…$2");

export function meter(label, percent, colour, figure = `${percent}%`) {
  const bar = h("span", { style: `width:${percent}%;background:var(--t2t-${colour})` });
  const title = typeof label === "string" ? label : null;
  return h("div", { class: "meter" }, h("span", { class: "label", title }, label), h("span", { class: "track" }, bar), h("b", {}, figure));
}

// The leading items with their weights. The first is kept even at zero, so that a card is never blank.
export const largest = (items, weight) =>
  items
    .map((item) => [item, weight(item)])
    .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]))
    .filter(([, value], rank) => value !== 0 || rank === 0)
    .slice(0, LISTED);

export const meters = (items, weight, label, colour) =>
  largest(items, weight).map(([item, percent]) => meter(label(item), percent, colour));

// `data-key` finds a control again after a redraw, to give it back the keyboard.
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

// `options` maps a value to its label.
export function choice(name, options, chosen, choose, make = button) {
  const buttons = Object.entries(options).map(([value, label]) =>
    make(label, () => choose(value), { "aria-pressed": value === chosen, "data-key": `${name}:${value}` }),
  );
  return h("span", { class: "choice", role: "group", "aria-label": name }, buttons);
}

// The square root keeps small attention weights visible. The dimensions' weights are larger, and stay linear.
export const strength = (percent) => Math.round(Math.sqrt(percent / 100) * 100);
const DIMENSION_TINT = 0.8;
const ROOTED = new Set(["accent", "rival", "rows"]);

export function tint(percent, colour, rooted = ROOTED.has(colour)) {
  const share = (rooted ? strength(percent) : percent) * (ROOTED.has(colour) ? 1 : DIMENSION_TINT);
  const css = `color-mix(in srgb, var(--t2t-${colour}) ${share}%, transparent)`;
  return percent ? { css, strong: ROOTED.has(colour) && share > 62 } : null;
}

// Touches the page only where something changed: a repaint is a few cells, not six hundred.
export function paint(item, fill) {
  if ((fill?.css ?? "") === (item.css ?? "")) return;
  item.css = fill?.css ?? "";
  item.node.style.background = item.css;
  item.node.classList.toggle("strong", Boolean(fill?.strong));
}

export function scale(label, colour, rooted = ROOTED.has(colour), text = (percent) => `${percent}%`) {
  const steps = (rooted ? [1, 10, 25, 50, 100] : [10, 25, 50, 75, 100]).map((percent) => {
    const node = h("span", { class: "step" }, text(percent));
    paint({ node }, tint(percent, colour, rooted));
    return node;
  });
  return h("span", { class: "scale" }, steps, " ", label);
}

export const swatch = (colour, label, shape = "") =>
  h("span", {}, h("span", { class: `swatch ${shape}`, style: `background:var(--t2t-${colour})` }), " ", label);
export const sample = (classes, label, text = "word") => h("span", {}, h("span", { class: classes }, text), " ", label);

// Calls `actions[key]`, and keeps the key from JupyterLab, which would move to another cell.
export const keys = (actions) => (event) => {
  if (!actions[event.key] || event.target.matches("input, select, textarea") || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter" && (event.shiftKey || event.target.matches("button"))) return;
  event.preventDefault();
  event.stopPropagation();
  actions[event.key]();
};

// For a text field. A form's own handling of Enter is no use: JupyterLab cancels line breaks inside a cell.
export const onEnter = (action) => (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  action();
};

export const arrows = (move) => ({
  ArrowLeft: () => move(0, -1),
  ArrowRight: () => move(0, 1),
  ArrowUp: () => move(-1, 0),
  ArrowDown: () => move(1, 0),
});
