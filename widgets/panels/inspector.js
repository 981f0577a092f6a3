// The inspector holds the one selection, and lays out the view that is open.
//
// A view is a function of the inspector that returns its `stage` (the node beside the text), and may return:
//   tools, hint   what stands above the stage        above       replaces the text and the cards
//   update()      repaints for the selection, and returns { figure, drawn, cards, legend }; `drawn` is what the
//                 saved figure must know beyond the selection
//   activate()    a click or Enter on the selection  opened()    its tab was chosen
//   reveal()      scrolls to the selection           hovers(p)   whether pointing selects word p
//   marksCell     whether a word's cell is outlined
import { attributionView } from "./attribution.js";
import { beamView } from "./beam.js";
import { Box } from "./box.js";
import { compareView } from "./compare.js";
import { corpusView } from "./corpus.js";
import { h, notice, sample } from "./dom.js";
import { fusionView } from "./fusion.js";
import { heatmapView } from "./heatmap.js";
import { Kernel } from "./kernel.js";
import { Prose } from "./prose.js";
import { Reading } from "./reading.js";
import { timeView } from "./time.js";
import { header, textBar, typingForm } from "./toolbars.js";
import { whatIfView } from "./what_if.js";
import { RULES_ONLY, wordsView } from "./words.js";

const VIEWS = { words: wordsView, fusion: fusionView, time: timeView, heatmap: heatmapView, "what-if": whatIfView, beam: beamView, attribution: attributionView, compare: compareView, corpus: corpusView };
const NEED_WEIGHTS = ["fusion", "heatmap", "beam", "attribution"];
const ONLY_WRITTEN = ["what-if", "compare"];
const SPARE_COLOURS = ["#cc79a7", "#56b4e9", "#d55e00", "#5f6670"]; // as in theme.py
const DWELL = 300; // milliseconds for which a pointer rests on what it means, and not on what it crosses
const placeOf = ({ row, column }) => [row.index, column];
const parts = (nested) => [nested].flat(Infinity).filter(Boolean);

class Inspector {
  constructor(model) {
    Object.assign(this, { model, readings: {}, modes: {}, pinned: false, loaded: Promise.resolve() });
    this.kernel = new Kernel(model, (text, kind) => this.say(text, kind));
    this.status = h("span", { class: "status", role: "status" });
    this.root = h("div", { class: "t2t inspector" });
    this.root.addEventListener("keydown", ({ key }) => key === "Escape" && this.pin(false));
  }

  // The style sheets colour the paper's three. Those of plug-ins take other colours in turn.
  colourDimensions() {
    const names = new Set(Object.values(this.readings).flatMap(({ dimensions }) => dimensions));
    [...names].filter((name) => !["row", "column", "time"].includes(name)).forEach((name, place) => {
      const colour = SPARE_COLOURS[place % SPARE_COLOURS.length];
      this.root.style.setProperty(`--t2t-${name}`, colour);
      this.root.style.setProperty(`--t2t-pale-${name}`, `color-mix(in srgb, ${colour} 42%, transparent)`);
    });
  }

  // Loads are queued, so that an answer can wait for the data that came before it.
  load() {
    const data = this.model.get("data");
    return (this.loaded = this.loaded.then(async () => {
      const known = Object.values(this.readings);
      const entries = Object.entries(data.texts).map(async ([name, text]) => [name, await Reading.of(text, known)]);
      Object.assign(this, { data, readings: Object.fromEntries(await Promise.all(entries)) });
      for (const [name, reading] of Object.entries(this.readings)) if (name !== "beside") reading.alter(data.whatIf);
      this.colourDimensions();
      this.view ? this.draw() : this.follow();
    }));
  }

  // Takes the selection that Python made.
  follow() {
    const { view, text, word, cell, focus } = this.model.get("selection");
    Object.assign(this, { view, text, word, focus, cell: (this.readings[text] ?? this.readings.written).cell(cell) });
    this.draw(null, false);
  }

  // Tells Python, which needs the selection to draw a figure. Pointing is sent when it ends.
  tell() {
    this.told = { view: this.view, text: this.text, word: this.word, cell: placeOf(this.cell), focus: this.focus, figure: this.figure, drawn: this.drawn };
    if (!this.kernel.live) return;
    this.model.set("selection", this.told);
    this.model.save_changes();
  }

  async ask(request, doing, options) {
    this.tell();
    const answer = await this.kernel.ask({ ...request, selection: this.told }, doing, options);
    await this.loaded;
    return answer;
  }

  // One more what-if. `then` names the control that gets the keyboard afterwards.
  async change(change, { quiet, then } = {}) {
    const answer = await this.ask({ change }, "Writing again", { quiet });
    if (answer.error) return answer;
    const { prefix, runs } = this.data.whatIf;
    this.word = change.prefix?.length ? Math.max(0, prefix.length - 1) : (runs[0]?.start ?? this.word);
    this.pinned &&= this.focus === "cell"; // the editor closes, and leaves the pointer over some other cell
    this.show("what-if", then ?? (this.view === "what-if" ? null : "Summary"));
    return answer;
  }

  show(view, control) {
    Object.assign(this, { view, typing: false });
    this.draw(control);
    this.panel.opened?.();
  }

  showText(text) {
    Object.assign(this, { text, typing: false, pinned: false, word: 0, focus: "word", cell: null });
    this.draw(`text:${text}`);
  }

  // The open view's own setting, which is one of the keys of `options`.
  mode(options) {
    return this.modes[this.view] in options ? this.modes[this.view] : Object.keys(options)[0];
  }

  setMode(mode) {
    this.modes[this.view] = mode;
    this.draw();
  }

  say(text, kind = "") {
    const resting = this.pinned ? "Pinned: click it again or press Esc to let go." : this.panel?.hint;
    this.status.textContent = this.status.title = text ?? resting ?? "";
    this.status.className = `status ${kind}`;
  }

  pin(pinned) {
    this.pinned = pinned;
    if (!this.kernel.waiting.size) this.say();
  }

  // `how` is "hover", "click", "key" or "enter". `moved` is for views whose own selection is finer than this one.
  point({ word = this.word, cell = this.reading.cellOf(word), focus }, how, moved = false) {
    if (how === "hover" && (this.pinned || (focus === "word" && this.panel.hovers?.(word) === false))) return;
    const same = !moved && word === this.word && cell === this.cell && focus === this.focus;
    if (same && how === "hover") return;
    Object.assign(this, { word, cell, focus });
    this.update();
    if (how !== "hover" || !this.panel.stage.matches(":hover")) this.revealStage();
    if (how !== "hover" || !this.prose.node.matches(":hover")) this.prose.reveal();
    this.rest(how === "hover" ? DWELL : 0);
    if (how === "hover") return;
    this.tell();
    if (how === "key") return;
    this.pin(!(same && this.pinned) || (focus === "cell" && this.view === "what-if"));
    this.panel.activate?.();
  }

  // Makes the selection the one to come back to, after `delay`.
  rest(delay) {
    const keep = () => (this.rested = { word: this.word, cell: this.cell, focus: this.focus });
    clearTimeout(this.resting);
    delay ? (this.resting = setTimeout(keep, delay)) : keep();
  }

  // The way to a tab or to Save leads over other words and cells, and must not change the selection.
  leave() {
    this.point(this.rested, "hover");
    this.rest(0);
    this.tell();
  }

  update() {
    const onWord = this.focus === "word";
    this.prose.mark(this.word, onWord ? "selected" : "linked");
    this.box.mark(this.cell, !onWord ? "selected" : this.panel.marksCell ? "linked" : null);
    const { figure = this.view, drawn = null, cards = [], legend = [] } = this.panel.update?.() ?? {};
    Object.assign(this, { figure, drawn });
    // A view that keeps its cards keeps what was typed into them.
    if (cards !== this.cards) this.detail.replaceChildren(...parts((this.cards = cards)));
    const keys = parts([legend, this.reading.edits.length > 0 && sample("edited", "edited by the what-if", "cell")]);
    if (keys.map((key) => key.textContent).join("") !== this.legend.textContent) this.legend.replaceChildren(...keys);
  }

  // Keeps the selection on the same word and cell, where the text in front still has them.
  settle() {
    if (ONLY_WRITTEN.includes(this.view) || !this.readings[this.text]) this.text = "written";
    const reading = (this.reading = this.readings[this.text]);
    this.word = Math.max(0, Math.min(this.word, reading.tokens.length - 1));
    this.cell = (this.cell && (reading.cells.includes(this.cell) ? this.cell : reading.twin(this.cell))) ?? reading.cellOf(this.word);
  }

  // Builds everything anew. The keyboard goes to the control whose key is `control`, or else stays where it was.
  draw(control, tell = true) {
    const active = this.root.getRootNode().activeElement;
    const key = control ?? (this.root.contains(active) ? active.dataset.key : null);
    const scrolled = [...this.root.querySelectorAll(".text, .pane, .box")].map((pane) => [pane.dataset.key, pane.scrollLeft, pane.scrollTop]);
    this.settle();
    const { reading } = this;
    const runs = this.view === "what-if" ? this.data.whatIf.runs : [];
    this.prose = new Prose(reading, (word, how) => this.point({ word, focus: "word" }, how), { runs });
    this.box = new Box(reading, (cell, how) => this.point({ cell, focus: "cell" }, how));
    const lacking = NEED_WEIGHTS.includes(this.view) && (reading.traced ? !reading.tokens.length && "This text is empty." : RULES_ONLY);
    this.panel = lacking ? { stage: notice(lacking) } : VIEWS[this.view](this);
    this.detail = h("div", { class: "detail", "aria-live": "polite" });
    this.legend = h("div", { class: "legend" });
    this.cards = null;

    const { above, tools, stage } = this.panel;
    const right = h("div", { class: "right" }, h("div", { class: "bar" }, tools, this.status), stage);
    const left = () => h("div", { class: "left" }, textBar(this), this.typing ? typingForm(this) : this.prose.node);
    const body = above ? [above, right] : [this.detail, h("div", { class: "columns" }, left(), right)];
    this.root.replaceChildren(header(this), h("div", { class: `body view-${this.view}`, role: "tabpanel" }, body), this.legend);
    this.update();
    this.pin(this.pinned);
    this.rest(0);
    for (const pane of this.root.querySelectorAll(".text, .pane, .box")) pane.addEventListener("pointerleave", () => this.leave());

    const find = (name) => [...this.root.querySelectorAll("[data-key]")].find((node) => node.dataset.key === name);
    for (const [name, left, top] of scrolled) find(name)?.scrollTo(left, top);
    if (key) (find(key) ?? find(`tab:${this.view}`)).focus({ preventScroll: true });
    this.reveal();
    if (tell) this.tell();
  }

  reveal() {
    this.prose.reveal();
    this.revealStage();
  }

  revealStage() {
    this.panel.reveal ? this.panel.reveal() : this.box.reveal();
  }
}

async function render({ model, el }) {
  const inspector = new Inspector(model);
  const load = () => inspector.load();
  const follow = () => {
    const isOwn = JSON.stringify(model.get("selection")) === JSON.stringify(inspector.told);
    if (!isOwn) inspector.loaded.then(() => inspector.follow());
  };
  const lose = () => (inspector.draw(), inspector.kernel.giveUp());
  await load();
  model.on("change:live", lose);
  model.on("change:data", load);
  model.on("change:selection", follow);
  el.append(inspector.root);
  // A notebook may attach the view later, and nothing can be scrolled to before that.
  const attached = new ResizeObserver(() => inspector.root.offsetWidth && (inspector.reveal(), attached.disconnect()));
  attached.observe(inspector.root);
  return () => {
    model.off("change:live", lose);
    model.off("change:data", load);
    model.off("change:selection", follow);
    inspector.kernel.close();
    attached.disconnect();
  };
}

export default { render };
