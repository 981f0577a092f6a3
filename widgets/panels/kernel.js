// Requests to Inspector.answer, and the controls that make them.
import { button, NEEDS_KERNEL } from "./dom.js";

export class Kernel {
  constructor(model, say) {
    Object.assign(this, { model, say, waiting: new Map() });
    this.hear = (answer) => {
      this.waiting.get(answer.id)?.(answer);
      this.waiting.delete(answer.id);
    };
    model.on("msg:custom", this.hear);
  }

  get live() {
    return this.model.get("live");
  }

  // No answer will come from a kernel that has gone.
  giveUp() {
    for (const id of [...this.waiting.keys()]) this.hear({ id, error: `This ${NEEDS_KERNEL}` });
  }

  // Resolves to { result } or { error }. The status line shows the error too, unless the caller will.
  async ask(request, doing, { quiet = false } = {}) {
    const id = Math.random().toString(36).slice(2);
    let answer = { error: `This ${NEEDS_KERNEL}` };
    if (this.live) {
      this.say(`${doing}…`, "busy");
      answer = await new Promise((resolve) => {
        this.waiting.set(id, resolve);
        this.model.send({ id, ...request });
      });
    }
    if (answer.error && !quiet) this.say(answer.error, "error");
    else if (!this.waiting.size) this.say();
    return answer;
  }

  // Without a kernel it looks disabled, but stays within the keyboard's reach and says why when it is pressed.
  button = (label, onclick, attributes = {}) => {
    // The second click of a double click would hit whatever the first one moved under the pointer.
    if (this.live) return button(label, ({ detail }) => detail < 2 && onclick(), attributes);
    const why = `This ${NEEDS_KERNEL}`;
    return button(label, () => this.say(why, "error"), { ...attributes, class: `${attributes.class ?? ""} offline`, title: why });
  };

  close() {
    this.model.off("msg:custom", this.hear);
  }
}
