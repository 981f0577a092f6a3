// Stands inside a box of ipywidgets, and does for the box what frame.js does for a view.
function render({ model, el, keepKeys }) {
  const placed = new ResizeObserver(() => {
    const box = el.closest(".t2t-controls");
    if (!box) return;
    placed.disconnect();
    keepKeys(box);
    const disable = () => box.querySelectorAll(".t2t-control").forEach((control) => (control.inert = !model.get("live")));
    model.on("change:live", disable);
    disable();
  });
  placed.observe(el);
}

export default { render };
