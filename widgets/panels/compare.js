// The Compare view: two texts about one game side by side, above the tables that they share.
import { Box } from "./box.js";
import { choice, h, NEEDS_KERNEL, notice, sample, scale, swatch, tint } from "./dom.js";
import { sharesLine } from "./prompt.js";
import { Prose } from "./prose.js";
import { BY_RULE, ruleKey } from "./rules.js";

const SIDE_COLOURS = ["accent", "rival"];

export function factCounts({ supported, errors, refusals }) {
  return `${supported} supported, ${errors.length} wrong${refusals.length ? `, ${refusals.length} refused` : ""}`;
}

// The left half of a cell belongs to the left text.
function halves(fills) {
  if (!fills[0] || !fills[1]) return fills[0] ?? fills[1];
  return { css: `linear-gradient(to right, ${fills[0].css} 50%, ${fills[1].css} 50%)`, strong: fills[0].strong && fills[1].strong };
}

export function compareView(app) {
  const { written, beside, reference } = app.readings;
  if (!beside && !reference) {
    const read = () => app.ask({ read: "reference" }, "Reading the reference");
    const advice = "There is nothing to compare with. In Python: Inspector(summary, beside=other_summary).";
    if (!app.data.referenced) return { stage: notice(advice) };
    return { stage: notice(app.kernel.live ? app.kernel.button("Read the reference", read) : `Reading the reference ${NEEDS_KERNEL}`), opened: app.kernel.live ? read : null };
  }
  const pair = [written, beside ?? reference];
  const widest = pair[1].cells.length > written.cells.length ? pair[1] : written;
  const twins = pair.map((reading) => new Map(widest.cells.map((cell) => [cell, reading.twin(cell)])));
  const copied = pair.map((reading) => new Set(reading.sources.filter((place, word) => place && !reading.gamesAgo[word]).map((place) => widest.twin(reading.cell(place))).filter(Boolean)));
  const modes = { pointed: "The selection", copied: "All copied cells" };
  const mode = app.mode(modes);

  // The selection lives in the left text. A word on the right selects the cell that it read.
  let other = null;
  const select = (cell, word, how) => {
    if (how === "hover" && app.pinned) return;
    other = { cell, word };
    app.point({ cell: written.twin(cell) ?? app.cell, focus: "cell" }, how, true);
  };
  const box = new Box(widest, (cell, how) => select(cell, null, how));
  const right = new Prose(pair[1], (word, how) => (isSameText ? app.point({ word, focus: "word" }, how) : select(widest.twin(pair[1].cellOf(word)) ?? widest.cells[0], word, how)), {
    label: "Other summary",
    attribute: "data-other-word",
  });
  const proses = [app.prose, right];
  const isSameText = String(written.tokens) === String(pair[1].tokens); // then a word is selected in both
  const shares = pair.some(({ prompt }) => prompt) ? pair.map(() => h("div", { class: "shares" })) : [];
  const changed = app.data.whatIf.changes.length ? ", after the what-if" : "";
  const titles = [written.system + changed, beside ? beside.system : `reference, ${reference.system}`];
  const sides = pair.map((reading, side) =>
    h(
      "section",
      { class: `side side-${side}` },
      h("h4", {}, swatch(SIDE_COLOURS[side], titles[side], "dot"), h("span", { class: "note" }, factCounts(reading), reading.traced ? "" : "; no attention to show")),
      shares[side],
      proses[side].node,
    ),
  );
  const both = [...copied[0]].filter((cell) => copied[1].has(cell)).length;
  return {
    stage: box.node,
    above: h("div", { class: "sides" }, sides),
    tools: [choice("Colour by", modes, mode, (chosen) => app.setMode(chosen)), h("span", { class: "note" }, `Copied cells: ${copied[0].size} left, ${copied[1].size} right, ${both} shared`)],
    hint: isSameText ? "Point at a word to see where each model looked." : "Point at a word to find its cell in the other text.",
    reveal: () => (right.reveal(), box.reveal()),
    update() {
      if (app.focus === "word") other = null;
      const cell = other?.cell ?? widest.twin(app.cell) ?? widest.cells[0];
      const words = [app.focus === "word" ? app.word : null, isSameText && app.focus === "word" ? app.word : (other?.word ?? null)];
      shares.forEach((line, side) => line.replaceChildren(...sharesLine(pair[side], words[side])));
      const alpha = (side, word, at) => (twins[side].get(at) ? pair[side].alpha(word, twins[side].get(at)) : 0);
      const use = (side, word) => (twins[side].get(cell) && pair[side].copiesByRule(word, twins[side].get(cell)) ? BY_RULE : tint(alpha(side, word, cell), SIDE_COLOURS[side]));
      proses.forEach((prose, side) => prose.paint((word) => (words[side] === null ? use(side, word) : null)));
      right.mark(words[1]);
      box.mark(cell, words.every((word) => word === null) ? "selected" : "linked");
      const weight = (side, at) => (mode === "copied" ? 25 * copied[side].has(at) : words[side] === null ? 0 : alpha(side, words[side], at));
      box.paint((at) => halves(SIDE_COLOURS.map((colour, side) => tint(weight(side, at), colour))));
      return {
        figure: "compare",
        legend: [
          scale("α, left", "accent"),
          scale("α, right", "rival"),
          mode === "copied" && h("span", {}, "A cell has the colour of each text that copied it."),
          pair.map(ruleKey).find(Boolean),
          sample("wrong", "wrong fact"),
        ],
      };
    },
  };
}
