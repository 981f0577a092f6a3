// The What if view: change something, and read what that does to the text.
import { briefly, card, choice, counted, h, NEEDS_KERNEL, note, onEnter, quoted, sample, scale } from "./dom.js";
import { openEditor } from "./editor.js";
import { joined, textKeys } from "./prose.js";
import { groundsKey } from "./rules.js";
import { paintAttention, paintUsers } from "./words.js";

// Under a phrasebook, the sentence that a pin brought.
function pinNote({ reading, data }) {
  const { pinned } = data.whatIf;
  if (!pinned || !reading.rules.length) return null;
  const [{ entity }, rule] = [reading.rows[pinned[0]], reading.rules.find(({ row, stop }) => row === pinned[0] && stop > pinned[1])];
  return rule ? note(`The report turns to ${entity}: “${joined(reading.tokens.slice(rule.start, rule.start + 6))} …”`) : h("p", {}, h("b", {}, `The outline has no sentence on ${entity} after the pin.`), " That row has had its turn, or has too little to tell.");
}

function changesCard(app) {
  const { changes, runs, guard } = app.data.whatIf;
  const { kernel } = app;
  const lines = changes.map((change) =>
    h(
      "div",
      { class: "change" },
      kernel.button("×", () => app.change({ undo: change }), { class: "link", "aria-label": `Undo: ${change}`, "data-key": "undo" }),
      h("span", { class: "label", title: change }, briefly(change)),
    ),
  );
  const advice = kernel.live ? "Click a cell to edit it or its earlier values, to drop its row, or to set a pin on it." : `Changing anything ${NEEDS_KERNEL}`;
  const lost = runs.reduce((sum, run) => sum + run.lost.length, 0);
  const gained = runs.reduce((sum, run) => sum + run.stop - run.start, 0);
  const outcome = runs.length ? `${counted(lost, "token")} out, ${gained} in` : "the same text";
  const cause = changes.length ? counted(changes.length, "change") : "The guard's switch";
  const title = changes.length || runs.length ? `${cause}: ${outcome}` : "Nothing is changed yet";
  const same = !runs.length && !app.reading.forced && (changes.length ? "The model wrote exactly the same words again." : guard && !app.reading.refusals.length && "The guard is on, and has refused nothing.");
  return card(title, same && h("p", { class: "unchanged" }, h("b", {}, same)), lines, (!changes.length || !kernel.live) && note(advice), pinNote(app));
}

function dimensionsCard(app) {
  const { silence, force } = app.data.whatIf;
  const { dimensions } = app.reading;
  if (dimensions.length < 2) return card("Dimensions", note("This model has no dimensions to choose between."));
  const lines = dimensions.map((name) => {
    const state = force === name ? "only" : force || silence.includes(name) ? "silent" : "heard";
    const others = dimensions.filter((other) => other !== name && (force ? other !== force : silence.includes(other)));
    const choose = (chosen) => {
      if (chosen === "only") return app.change({ silence: [], force: name });
      const rest = force === name ? [] : others;
      return app.change({ silence: chosen === "silent" ? [...rest, name] : rest, force: null });
    };
    const states = choice(name, { heard: "On", silent: "Silence", only: "Force" }, state, choose, app.kernel.button);
    return h("div", { class: "switch dimension" }, h("span", {}, h("span", { class: "swatch dot", style: `background:var(--t2t-${name})` }), ` ${name}`), states);
  });
  return card("Dimensions", lines);
}

function prefixCard(app) {
  const { kernel, reading } = app;
  if (!reading.traced) return { node: card("First words", note("This system follows fixed rules, so its words cannot be forced.")) };
  const attributes = { rows: 2, "aria-label": "First words", "data-key": "prefix", placeholder: "Type how the text must begin" };
  const input = h("textarea", { ...attributes, readonly: kernel.live ? null : "" }, joined(app.data.whatIf.prefix));
  const send = () => app.change({ prefix: input.value });
  input.addEventListener("keydown", onEnter(send));
  const fill = () => {
    input.value = joined(reading.tokens.slice(0, app.word + 1));
    input.focus({ preventScroll: true });
    input.scrollTop = input.scrollHeight;
  };
  const copy = kernel.button("Copy", fill, { class: "link" });
  return { node: card("First words", input, h("div", { class: "switch" }, copy, kernel.button("Write on", send))), copy, input };
}

export function whatIfView(app) {
  const { box, prose, reading, kernel } = app;
  const { changes, runs, guard } = app.data.whatIf;
  const prefix = prefixCard(app);
  const cards = [changesCard(app), dimensionsCard(app), prefix.node];
  const stage = h("div", { class: "holder" }, box.node);
  const canGuard = reading.traced && reading.guardable;
  return {
    stage,
    tools: [
      canGuard && kernel.button("Fact guard", () => app.change({ guard: !guard }), { "aria-pressed": guard }),
      (changes.length > 0 || runs.length > 0) && kernel.button("Undo all", () => app.ask({ reset: true }, "Undoing")),
    ],
    hint: "Click a cell, or press Enter on it, to change it.",
    reveal: () => (box.reveal(), prefix.input?.scrollTo(0, prefix.input.scrollHeight)),
    activate: () => (app.focus === "cell" ? openEditor(app, stage) : stage.querySelector(".editor")?.remove()),
    update() {
      paintAttention(app);
      app.focus === "cell" ? paintUsers(app) : prose.paint();
      if (prefix.copy) prefix.copy.textContent = `Copy the text up to ${quoted(reading.word(app.word) ?? "")}`;
      return {
        figure: "what-if",
        cards,
        legend: [
          h("span", {}, h("del", {}, "word"), " removed"),
          sample("added", "added"),
          reading.traced && scale("α", "accent"),
          groundsKey(reading),
          textKeys(reading),
        ],
      };
    },
  };
}
