// The form that opens beside a cell: its value now and in earlier games, and what can be done to its row.
import { button, h, NEEDS_KERNEL, note, onEnter, quoted } from "./dom.js";

export function openEditor(app, holder) {
  const { cell, reading, kernel, word, box } = app;
  const { row, column } = cell;
  const { games, editable } = reading.past.rows[row.index];
  const past = games.slice(0, column < row.table.given ? editable : 0).map(({ date, values }) => [date, values[column]]);
  const dated = [[app.data.date, cell.value], ...past];
  const onkeydown = onEnter(() => form.requestSubmit());
  const inputs = dated.map(([, value], ago) =>
    h("input", { value: value ?? "", placeholder: "empty", "data-ago": ago, readonly: kernel.live ? null : "", onkeydown }),
  );
  const labels = inputs.map((input, ago) => h("label", {}, dated[ago][0], input));
  const message = h("p", { class: "message", role: "alert" });
  const close = () => {
    form.remove();
    box.node.focus({ preventScroll: true });
  };
  const send = async (change) => {
    message.textContent = "";
    const { error } = await app.change({ ...change, row: row.origin }, { quiet: true, then: "Tables" });
    message.textContent = error ? `Nothing was changed: ${error}` : "";
    form.classList.toggle("invalid", Boolean(error));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const edited = inputs.filter((input) => input.value.trim() !== input.defaultValue);
    const values = Object.fromEntries(edited.map((input) => [input.dataset.ago, input.value.trim()]));
    edited.length ? send({ edit: cell.type, values }) : close();
  };
  const pin = `${reading.rules.length ? "Turn to this row" : "Pin attention here"} from ${quoted(reading.word(word))}`;
  const form = h(
    "form",
    { class: "editor", "aria-label": "Edit the cell", onsubmit, onkeydown: (event) => event.key === "Escape" && close() },
    h("h4", {}, `${row.entity}, ${cell.heading}`, button("×", close, { class: "link", "aria-label": "Close" })),
    labels[0],
    past.length > 0 && h("fieldset", { class: "note" }, h("legend", {}, "Earlier games"), labels.slice(1)),
    message,
    kernel.live ? h("button", { class: "primary" }, "Write again") : note(`Editing ${NEEDS_KERNEL}`),
    kernel.button("Drop this row", () => send({ drop: true })),
    reading.traced && !reading.prompt && reading.tokens.length > 0 && kernel.button(pin, () => send({ pin: word })),
  );
  holder.querySelector(".editor")?.remove();
  holder.append(form);

  const [at, within] = [box.nodeOf(cell).getBoundingClientRect(), holder.getBoundingClientRect()];
  const fitsRight = at.right + 6 + form.offsetWidth <= within.right;
  form.style.left = `${Math.max(0, (fitsRight ? at.right + 6 : at.left - 6 - form.offsetWidth) - within.left)}px`;
  form.style.top = `${Math.max(0, Math.min(at.top - within.top - 34, within.height - form.offsetHeight - 40))}px`;
  inputs[0].focus({ preventScroll: true });
  inputs[0].select();
}
