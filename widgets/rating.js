// A rater's form. Screen 0 is the intro, then come the pages, and last the closing.
import { button, element } from "./element.js";
import { finished, isFinished, kindsExplained, marking } from "./marking.js";
import { browserStore, kernelStore } from "./rating_stores.js";

const DOUBLE_CLICK_MS = 500;
const NOTHING = { read: () => ({ answers: {}, comment: "" }), write() {}, status: () => ["", true], close() {} };

function tableOf([title, [header, ...rows]]) {
  const row = (cells, tag) => element("tr", {}, ...cells.map((text) => element(tag, { textContent: text })));
  return element(
    "table",
    {},
    element("caption", {}, element("span", {}, title)),
    element("thead", {}, row(header ?? [], "th")),
    element("tbody", {}, ...rows.map((cells) => row(cells, "td"))),
  );
}

// A button changes what lies under the pointer, so the second half of a double click or tap must hit nothing.
function shield({ target, detail, clientX, clientY }) {
  const byKey = detail === 0;
  if (byKey || !target.closest("button") || target.closest(".palette")) return;
  const cover = element("div", { onmousedown: (event) => event.preventDefault() });
  cover.style.cssText = `position: fixed; z-index: 10000; left: ${clientX}px; top: ${clientY}px;
    width: 64px; height: 64px; translate: -50% -50%; touch-action: manipulation`;
  let timer = setTimeout(() => cover.remove(), DOUBLE_CLICK_MS);
  cover.onpointerdown = () => {
    clearTimeout(timer);
    timer = setTimeout(() => cover.remove(), DOUBLE_CLICK_MS);
  };
  document.body.append(cover);
}

function render({ model, el }) {
  const data = model.get("data");
  const { form, words, blank } = data;
  const inKernel = model.get("live") && data.hasFile;
  // In a reopened notebook, answers would look saved and never reach the rater's file.
  const isCopy = !inKernel && data.hasFile && Boolean(el.closest(".jp-OutputArea"));
  const lock = () => {
    const locked = isCopy || (inKernel && !model.get("live"));
    for (const part of screen.querySelectorAll(".panels, .joint, textarea")) part.inert = locked;
  };
  model.on("change:live", lock);
  // A page left open in another tab would save its old marks again with the next one.
  const redraw = () => (show(current, false), showProgress());
  const store = isCopy ? NOTHING : inKernel ? kernelStore(data, showProgress, model) : browserStore(data, showProgress, redraw);
  const group = Math.random().toString(36).slice(2); // two forms on one page must not share radio buttons
  const fieldsOf = (page) => [...page.panels.flatMap((panel) => panel.fields), ...page.fields];
  const fields = form.pages.flatMap(fieldsOf);
  const closing = form.pages.length + 1;
  const answer = (field, value) => store.write({ answers: { [field.key]: value } });
  let current = 0;
  let asking = new Map(); // the element of each field on the screen
  let warned = false; // whether Next has said that this page has open questions

  function openPages() {
    const { answers } = store.read();
    const numbered = form.pages.map((page, index) => [index + 1, fieldsOf(page)]);
    return numbered
      .filter(([, asked]) => asked.some(({ key }) => !isFinished(answers[key])))
      .map(([number]) => number);
  }

  function countField(field, given) {
    const input = element("input", { type: "text", inputMode: "numeric", value: given ?? "" });
    const fault = element("small", { className: "unsafe", role: "alert" });
    input.oninput = () => {
      const typed = input.value.normalize("NFKC").trim();
      const isCount = /^[0-9]{1,3}$/.test(typed);
      input.setCustomValidity((fault.textContent = isCount || !typed ? "" : words.only_count));
      answer(field, isCount ? typed : "");
    };
    return element("label", { className: "count" }, input, field.text, fault);
  }

  function fieldOf(field) {
    const made = (field.kind === "count" ? countField : optionsField)(field, store.read().answers[field.key]);
    asking.set(field.key, made);
    return made;
  }

  function optionsField(field, given) {
    const boxes = field.options.map((value) => {
      const input = element("input", {
        type: "radio",
        name: group + field.key,
        value,
        checked: given === value,
      });
      input.onchange = () => answer(field, value);
      return element("label", {}, input, field.kind === "preference" ? `${words.text} ${value}` : value);
    });
    const [low, high] = field.ends.map((textContent) => element("span", { textContent }));
    const legend = element("legend", { textContent: field.text });
    return element("fieldset", { className: field.kind }, legend, element("div", {}, low, element("div", {}, ...boxes), high));
  }

  function panelOf(panel) {
    const spans = panel.fields.find(({ kind }) => kind === "spans");
    const [text, marks] = spans
      ? marking(spans, panel.text, store.read().answers[spans.key], words, (value) => answer(spans, value))
      : [element("p", { className: "text", textContent: panel.text })];
    if (spans) asking.set(spans.key, marks);
    const title = form.layout === "alone" ? spans?.text : `${words.text} ${panel.label}`;
    const others = panel.fields.filter((field) => field !== spans).map(fieldOf);
    return element("section", {}, element("h3", {}, title), text, element("div", {}, marks, ...others));
  }

  function pageScreen(page) {
    const panels = page.panels.map(panelOf);
    const tables = Object.entries(page.tables).map(tableOf);
    const texts = element("div", { className: "panels" }, ...panels);
    const beside = tables.length && element("div", { className: "tables", tabIndex: 0 }, ...tables);
    return [
      page.heading && element("h3", { textContent: page.heading }),
      element("div", { className: `page ${form.layout}` }, texts, beside),
      element("div", { className: "joint" }, ...page.fields.map(fieldOf)),
    ];
  }

  function restoring() {
    const warning = element("p", { className: "unsafe", role: "alert" });
    const picker = element("input", { type: "file", accept: ".json" });
    picker.onchange = async () => {
      const file = await picker.files[0]
        ?.text()
        .then(JSON.parse)
        .catch(() => null);
      picker.value = ""; // so that the same file can be picked again
      if (file?.form !== blank.form || file.simulated !== blank.simulated) {
        warning.textContent = words.wrong_file;
        return;
      }
      const now = store.read();
      const known = fields.filter(({ key }) => typeof file.answers?.[key] === "string");
      const theirs = Object.fromEntries(known.map(({ key }) => [key, file.answers[key]]));
      const remark = String(file.comment ?? "");
      const restore = (answers, comment) => {
        store.write({ answers, comment });
        warning.replaceChildren();
        show(openPages()[0] ?? closing);
      };
      const useFile = () => restore(theirs, remark || store.read().comment);
      const keepHere = () => restore({ ...theirs, ...store.read().answers }, store.read().comment || remark);
      // Either may be the newer one, and only the rater knows which. An answer taken back differs from any other.
      const differing = known.filter(({ key }) => key in now.answers && theirs[key] !== now.answers[key]);
      const count = differing.length + Boolean(remark && now.comment && remark !== now.comment);
      if (!count) return useFile();
      const choices = element("span", { className: "open" }, button(words.use_file, useFile), button(words.keep_here, keepHere));
      warning.replaceChildren(words.differs.replace("{count}", count), choices);
    };
    return element("div", { className: "restore" }, element("label", {}, `${words.restore}: `, picker), warning);
  }

  function introScreen() {
    const spans = fields.find(({ kind }) => kind === "spans");
    return [element("p", { className: "prose", textContent: form.instructions }), spans && kindsExplained(spans.options, words)];
  }

  function closingScreen() {
    const open = openPages();
    const remarks = element("textarea", { rows: 4, value: store.read().comment });
    remarks.oninput = () => store.write({ answers: {}, comment: remarks.value });
    return [
      !isCopy && element("p", { textContent: open.length ? words.open_pages : words.complete }),
      !isCopy && element("div", { className: "open" }, ...open.map((number) => button(number, () => show(number)))),
      element("label", { className: "prose" }, words.comment, remarks),
      !inKernel && !isCopy && element("p", {}, element("b", { textContent: words.send_download })),
    ];
  }

  function download() {
    const { answers, comment } = store.read();
    const response = { ...blank, method: inKernel ? "widget" : "web form", answers, comment };
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(response, null, 1)], { type: "application/json" }),
    );
    element("a", { href, download: `${form.rater}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  const bar = element("progress", { max: fields.length });
  const progress = element("span", { className: "answered" });
  const status = element("span", { role: "status" });
  const skipping = element("span", { className: "unsafe skipping", ariaLive: "assertive" });
  const screen = element("div", { className: "screen", tabIndex: -1 });
  const root = element(
    "div",
    { className: "t2t t2t-rating", lang: form.language },
    element(
      "header",
      {},
      element("h2", { textContent: form.title }),
      `${words.rater}: ${form.rater}`,
      ...(isCopy ? [] : [bar, progress, status]),
    ),
    isCopy && element("p", { className: "simulated" }, words.read_only.split("{file}").join(data.file)),
    form.simulated && element("p", { className: "simulated", textContent: words.simulated }),
    screen,
    !inKernel && !isCopy && restoring(),
  );
  root.addEventListener("click", shield, true);

  function showProgress() {
    const { answers } = store.read();
    bar.value = fields.filter(({ key }) => isFinished(answers[key])).length;
    bar.ariaLabel = progress.textContent = words.progress
      .replace("{done}", bar.value)
      .replace("{total}", fields.length);
    const [message, safe] = store.status();
    Object.assign(status, { textContent: message, className: safe ? "" : "unsafe" });
    showOpen();
  }

  // Points out this page's open questions, once Next has been pressed in spite of them.
  function showOpen() {
    const { answers } = store.read();
    const open = [...asking].filter(([key]) => warned && !answers[key]).map(([, node]) => node);
    for (const node of asking.values()) node.classList.toggle("unanswered", open.includes(node));
    skipping.textContent = open.length ? words.skipping.replace("{count}", open.length) : "";
    return open;
  }

  function next() {
    const insists = warned || isCopy;
    warned = true;
    if (!insists && showOpen().length) return skipping.scrollIntoView({ block: "nearest" });
    const { answers } = store.read();
    const marked = [...asking.keys()].filter((key) => answers[key] && !isFinished(answers[key]));
    for (const key of marked) answer({ key }, finished(answers[key]));
    show(current + 1);
  }

  function show(number, moveFocus = true) {
    [current, asking, warned] = [number, new Map(), false];
    const page = form.pages[number - 1];
    const place = page
      ? `${words.page} ${number} / ${form.pages.length}`
      : number
        ? words.closing
        : words.intro;
    const last = number === closing;
    const steps = element(
      "nav",
      {},
      button(words.back, () => show(number - 1), { disabled: number === 0 }),
      element("span", { className: "place", textContent: place }),
      !last && button(number ? words.next : words.start, next, { className: "main" }),
      skipping,
      !isCopy && button(words.download, download, { className: last && !inKernel ? "main" : "aside" }),
    );
    const content = page ? pageScreen(page) : last ? closingScreen() : introScreen();
    screen.replaceChildren(...content.filter(Boolean), steps);
    showOpen();
    lock();
    if (!moveFocus) return;
    screen.focus({ preventScroll: true });
    if (root.getBoundingClientRect().top < 0) root.scrollIntoView();
  }

  const guard = (event) => store.status()[1] || event.preventDefault();
  addEventListener("beforeunload", guard);
  if (!inKernel) store.write({ answers: {} }); // shows at once whether the browser can keep anything
  const begun = Object.keys(store.read().answers).length > 0;
  show(begun ? (openPages()[0] ?? closing) : 0, false);
  showProgress();
  el.append(root);
  return () => {
    removeEventListener("beforeunload", guard);
    model.off("change:live", lock);
    store.close();
  };
}

export default { render };
