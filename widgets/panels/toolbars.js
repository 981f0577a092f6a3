// The controls around the views: tabs, saving, and the choice of text.
import { factCounts } from "./compare.js";
import { arrows, briefly, button, h, keys, onEnter } from "./dom.js";

const TABS = { words: "Words", fusion: "Fusion", time: "Time", heatmap: "Heatmap", "what-if": "What if", beam: "Beam", attribution: "Attribution", compare: "Compare", corpus: "Corpus" };
const FILE_TYPES = { svg: "image/svg+xml", pdf: "application/pdf", png: "image/png", csv: "text/csv" };

function tabs(app) {
  const { views } = app.data;
  const step = (down, right) => {
    const view = views.at((views.indexOf(app.view) + down + right) % views.length);
    app.show(view, `tab:${view}`);
  };
  const tab = (view) =>
    button(TABS[view], () => app.show(view), { role: "tab", "aria-selected": view === app.view, tabindex: view === app.view ? 0 : -1, "data-key": `tab:${view}` });
  return h("div", { class: "tabs", role: "tablist", "aria-label": "Views", onkeydown: keys(arrows(step)) }, views.map(tab));
}

function saving(app) {
  const isAltered = app.data.whatIf.changes.length > 0 && !["what-if", "corpus"].includes(app.view);
  const save = async (form) => {
    const name = `${app.figure}${isAltered ? "-what-if" : ""}.${form}`;
    const { result } = await app.ask({ save: form }, `Drawing ${name}`);
    if (!result) return;
    const bytes = Uint8Array.from(atob(result.content), (character) => character.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: FILE_TYPES[form] }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    app.say(`Saved ${name}.${form === "csv" && result.variable ? ` As a DataFrame: ${result.variable}.to_frame()` : ""}`);
  };
  const buttons = Object.keys(FILE_TYPES).map((form) =>
    app.kernel.button(form.toUpperCase(), () => save(form), { title: form === "csv" ? "Save this view's numbers" : "Save this view as a figure" }),
  );
  const label = h("span", { class: "note" }, app.kernel.live ? "Save" : "Saving needs a kernel");
  return h("span", { class: "saving" }, label, h("span", { class: "choice", role: "group", "aria-label": "Save" }, buttons));
}

export function header(app) {
  const { title, date, simulated, whatIf } = app.data;
  const changes = whatIf.changes.join("; ");
  const altered = changes && h("span", { class: "badge altered label", title: changes }, `What-if${whatIf.runs.length || app.readings.written.forced ? "" : " (same text)"}: ${whatIf.changes.map(briefly).join("; ")}`);
  const about = [h("span", {}, date), h("span", {}, `· system: ${app.readings.written.system}`), simulated && h("span", { class: "badge" }, "simulated")];
  return h("header", {}, h("div", { class: "about" }, h("h3", {}, title), about, altered || null), tabs(app), saving(app));
}

export function typingForm(app) {
  const input = h("textarea", { "aria-label": "Your text", "data-key": "Your text", placeholder: "Type or paste a text about these tables. The model reads it as if it had written it." }, app.draft ?? "");
  input.addEventListener("input", () => (app.draft = input.value));
  input.addEventListener("keydown", onEnter(() => input.form.requestSubmit()));
  const onsubmit = async (event) => {
    event.preventDefault();
    const { error } = await app.ask({ read: "typed", text: input.value }, "Reading");
    if (!error) app.showText("typed");
  };
  return h("form", { class: "typing", onsubmit }, input, h("button", { class: "primary" }, "Read it"));
}

export function textBar(app) {
  const { readings, kernel, data } = app;
  const pick = (label, name, needsKernel, onclick) =>
    (needsKernel ? kernel.button : button)(label, onclick, { "aria-pressed": name === (app.typing ? "typed" : app.text), "data-key": `text:${name}` });
  const reference = async () => {
    const { error } = readings.reference ? {} : await app.ask({ read: "reference" }, "Reading the reference");
    if (!error) app.showText("reference");
  };
  const type = () => {
    if (readings.typed && app.text !== "typed") return app.showText("typed");
    app.typing = true;
    app.draw("Your text");
  };
  const texts = [
    pick(readings.written.forced ? "Given" : "Written", "written", false, () => app.showText("written")),
    data.referenced && pick("Reference", "reference", !readings.reference, reference),
    pick(app.text === "typed" ? "Edit" : "Type…", "typed", !readings.typed || app.text === "typed", type),
  ];
  const counts = factCounts(app.reading);
  const choices = app.view !== "what-if" && h("span", { class: "choice", role: "group", "aria-label": "Text" }, texts);
  return h("div", { class: "bar" }, choices, h("span", { class: "note counts" }, counts.replace(/(?<=\d) /g, "\u00a0")));
}
