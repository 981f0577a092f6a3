// A rater's form. Screen 0 is the intro, then come the pages, and last the closing.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// A change is { answers, comment? }. An empty answer takes one back.
function merged(state, change) {
  const entries = Object.entries({ ...state.answers, ...change.answers }).filter(([, value]) => value !== "");
  return { answers: Object.fromEntries(entries), comment: change.comment ?? state.comment };
}

// Both stores offer read(), write(change) and status(), which gives a message and whether all is safe.
function browserStore({ form, blank, words }, onChange) {
  // A dry run has the fingerprint of the real form, and its answers must not turn up there.
  const name = `t2t-study ${JSON.stringify([blank.form, blank.simulated, form.title])}`;
  let state = { answers: {}, comment: "" };
  let works = true;
  const attempt = (action) => {
    try {
      action();
    } catch {
      works = false; // storage is switched off or full; the answers live on in `state`
    }
  };
  const read = () => {
    if (works) attempt(() => (state = JSON.parse(localStorage.getItem(name)) ?? state));
    return state;
  };
  const write = (change) => {
    state = merged(read(), change); // read first: another tab may have added answers
    attempt(() => localStorage.setItem(name, JSON.stringify(state)));
    onChange();
  };
  const status = () => {
    if (!works) return [words.cannot_save, false];
    return [Object.keys(state.answers).length ? words.saved_here : "", true];
  };
  return { read, write, status, close() {} };
}

function kernelStore({ words }, onChange, model) {
  let pending = { answers: {} }; // what the kernel has not yet confirmed; it is sent again with each change
  const confirm = () => {
    const saved = model.get("saved");
    const open = Object.entries(pending.answers).filter(
      ([key, value]) => (saved.answers[key] ?? "") !== value,
    );
    const comment = pending.comment === saved.comment ? undefined : pending.comment;
    pending = { answers: Object.fromEntries(open), comment };
    onChange();
  };
  model.on("change:saved", confirm);
  return {
    read: () => merged(model.get("saved"), pending),
    write(change) {
      pending = {
        answers: { ...pending.answers, ...change.answers },
        comment: change.comment ?? pending.comment,
      };
      onChange();
      model.send(JSON.parse(JSON.stringify(pending)));
    },
    status() {
      const { answers, comment, error } = model.get("saved");
      const behind = Object.entries(pending.answers).some(([key, value]) => (answers[key] ?? "") !== value);
      if (behind || (pending.comment ?? comment) !== comment) return [error ?? words.saving, false];
      return [Object.keys(answers).length ? words.saved : "", true];
    },
    close: () => model.off("change:saved", confirm),
  };
}

function tableOf([title, [header, ...rows]]) {
  const row = (cells, tag) => element("tr", {}, ...cells.map((text) => element(tag, { textContent: text })));
  return element(
    "table",
    {},
    element("caption", { textContent: title }),
    element("thead", {}, row(header ?? [], "th")),
    element("tbody", {}, ...rows.map((cells) => row(cells, "td"))),
  );
}

function render({ model, el }) {
  const data = model.get("data");
  const { form, words, blank } = data;
  const inKernel = model.get("live") && data.hasFile;
  const store = (inKernel ? kernelStore : browserStore)(data, () => showProgress(), model);
  const group = Math.random().toString(36).slice(2); // two forms on one page must not share radio buttons
  const fieldsOf = (page) => [...page.panels.flatMap((panel) => panel.fields), ...page.fields];
  const fields = form.pages.flatMap(fieldsOf);
  const closing = form.pages.length + 1;
  const button = (textContent, onclick, more = {}) =>
    element("button", { type: "button", textContent, onclick, ...more });

  function openPages() {
    const { answers } = store.read();
    const numbered = form.pages.map((page, index) => [index + 1, fieldsOf(page)]);
    return numbered
      .filter(([, asked]) => asked.some(({ key }) => !(key in answers)))
      .map(([number]) => number);
  }

  function countField(field, given) {
    const input = element("input", {
      type: "text",
      inputMode: "numeric",
      pattern: "[0-9]{1,3}",
      title: words.only_count,
      value: given ?? "",
    });
    input.oninput = () => store.write({ answers: { [field.key]: input.validity.valid ? input.value : "" } });
    return element("label", { className: "count" }, input, field.text);
  }

  function fieldOf(field) {
    const given = store.read().answers[field.key];
    if (field.kind === "count") return countField(field, given);
    const boxes = field.options.map((value) => {
      const input = element("input", {
        type: "radio",
        name: group + field.key,
        value,
        checked: given === value,
      });
      input.onchange = () => store.write({ answers: { [field.key]: value } });
      return element("label", {}, input, field.kind === "preference" ? `${words.text} ${value}` : value);
    });
    const [low, high] = field.ends.map((textContent) => element("span", { textContent }));
    const legend = element("legend", { textContent: field.text });
    return element("fieldset", { className: field.kind }, legend, element("div", {}, low, ...boxes, high));
  }

  function pageScreen(page) {
    const panels = page.panels.map((panel) =>
      element(
        "section",
        {},
        element("h3", { textContent: `${words.text} ${panel.label}` }),
        element("p", { className: "text", textContent: panel.text }),
        element("div", {}, ...panel.fields.map(fieldOf)),
      ),
    );
    const tables = Object.entries(page.tables).map(tableOf);
    const texts = element("div", { className: "panels" }, ...panels);
    const beside = tables.length && element("div", { className: "tables", tabIndex: 0 }, ...tables);
    return [
      page.heading && element("h3", { textContent: page.heading }),
      element("div", { className: `page ${form.layout}` }, texts, beside),
      element("div", { className: "joint" }, ...page.fields.map(fieldOf)),
    ];
  }

  function introScreen() {
    const warning = element("p", { className: "unsafe", role: "alert" });
    const picker = element("input", { type: "file", accept: ".json" });
    picker.onchange = async () => {
      const file = await picker.files[0]
        ?.text()
        .then(JSON.parse)
        .catch(() => null);
      if (file?.form !== blank.form || file.simulated !== blank.simulated) {
        warning.textContent = words.wrong_file;
        return;
      }
      const now = store.read(); // what was answered here is newer than any download
      const known = fields.filter(
        ({ key }) => typeof file.answers?.[key] === "string" && !(key in now.answers),
      );
      const answers = Object.fromEntries(known.map(({ key }) => [key, file.answers[key]]));
      store.write({ answers, comment: now.comment || String(file.comment ?? "") });
      show(openPages()[0] ?? closing);
    };
    return [
      element("p", { className: "prose", textContent: form.instructions }),
      !inKernel && element("label", { className: "restore" }, `${words.restore}: `, picker),
      warning,
    ];
  }

  function closingScreen() {
    const open = openPages();
    const remarks = element("textarea", { rows: 4, value: store.read().comment });
    remarks.oninput = () => store.write({ answers: {}, comment: remarks.value });
    return [
      element("p", { textContent: open.length ? words.open_pages : words.complete }),
      element("div", { className: "open" }, ...open.map((number) => button(number, () => show(number)))),
      element("label", { className: "prose" }, words.comment, remarks),
      !inKernel && element("p", {}, element("b", { textContent: words.send_download })),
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
  const screen = element("div", { className: "screen", tabIndex: -1 });
  const root = element(
    "div",
    { className: "t2t t2t-rating", lang: form.language },
    element(
      "header",
      {},
      element("h2", { textContent: form.title }),
      `${words.rater}: ${form.rater}`,
      bar,
      progress,
      status,
    ),
    form.simulated && element("p", { className: "simulated", textContent: words.simulated }),
    screen,
  );

  function showProgress() {
    const { answers } = store.read();
    bar.value = fields.filter(({ key }) => key in answers).length;
    bar.ariaLabel = progress.textContent = words.progress
      .replace("{done}", bar.value)
      .replace("{total}", fields.length);
    const [message, safe] = store.status();
    Object.assign(status, { textContent: message, className: safe ? "" : "unsafe" });
  }

  function show(number, moveFocus = true) {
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
      !last && button(number ? words.next : words.start, () => show(number + 1), { className: "main" }),
      button(words.download, download, { className: last && !inKernel ? "main" : "aside" }),
    );
    const content = page ? pageScreen(page) : last ? closingScreen() : introScreen();
    screen.replaceChildren(...content.filter(Boolean), steps);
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
  root.dataset.lmSuppressShortcuts = "true"; // or a rater's stray "x" would cut the notebook's cell
  el.append(root);
  return () => {
    removeEventListener("beforeunload", guard);
    store.close();
  };
}

export default { render };
