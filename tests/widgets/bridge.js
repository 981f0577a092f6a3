// anywidget's model, with Playwright's `kernel` function in the place of Jupyter's messages.
async ([source, json]) => {
  const state = JSON.parse(json);
  const heard = {};
  const emit = (event, ...values) => heard[event]?.(...values);
  const exchange = async (message) => {
    const { changed, answer } = JSON.parse(await window.kernel(JSON.stringify(message)));
    for (const [name, value] of Object.entries(changed)) {
      state[name] = value;
      emit(`change:${name}`);
    }
    if (answer) emit("msg:custom", answer);
  };
  const model = {
    get: (name) => state[name],
    set: (name, value) => (state[name] = value),
    on: (event, listener) => (heard[event] = listener),
    off: () => {},
    send: (request) => exchange({ request }),
    save_changes: () => exchange({ selection: state.selection }),
  };
  const view = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  await view.default.render({ model, el: document.body });
}
