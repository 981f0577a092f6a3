// Where a rater's answers are kept: in the browser, or in a file that the kernel writes.

// A change is { answers, comment? }. An empty answer takes one back, and stays as a record of that.
function merged(state, change) {
  const entries = Object.entries(change.answers).filter(([key, value]) => value || key in state.answers);
  return { answers: { ...state.answers, ...Object.fromEntries(entries) }, comment: change.comment ?? state.comment };
}

// Both stores offer read(), write(change) and status(), which gives a message and whether all is safe.
export function browserStore({ form, blank, words }, onChange, onChangeElsewhere) {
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
  const listen = ({ key }) => key === name && onChangeElsewhere();
  addEventListener("storage", listen);
  return { read, write, status, close: () => removeEventListener("storage", listen) };
}

export function kernelStore({ words }, onChange, model) {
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
