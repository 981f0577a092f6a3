// Brings a node into sight by scrolling its pane only. Moving the page would pull things from under the pointer.

const LEAST_IN_SIGHT = 40; // pixels

// The part of `pane` that neither the window nor a notebook's own frame cuts off.
function inSight(pane) {
  let [top, bottom] = [0, innerHeight];
  for (let node = pane; node && node !== document.body; node = node.parentElement) {
    if (getComputedStyle(node).overflowY === "visible") continue;
    const frame = node.getBoundingClientRect();
    [top, bottom] = [Math.max(top, frame.top), Math.min(bottom, frame.bottom)];
  }
  return bottom - top < LEAST_IN_SIGHT ? pane.getBoundingClientRect() : { top, bottom };
}

// Lets `pane` scroll past its own ends, at the same height, until the user scrolls.
function makeRoom(pane, edge, room) {
  const { style } = pane;
  Object.assign(style, { boxSizing: "border-box", height: `${pane.offsetHeight}px`, paddingTop: "", paddingBottom: "", [edge]: `${room}px` });
  const released = new AbortController();
  const release = () => (Object.assign(style, { height: "", paddingTop: "", paddingBottom: "" }), released.abort());
  const options = { capture: true, passive: true, signal: released.signal };
  addEventListener("wheel", release, options);
  addEventListener("scroll", ({ target }) => target !== pane && target.contains(pane) && release(), options); // by keys or the scroll bar
}

// `left` and `top` are the sizes of the pane's own sticky headings.
export function reveal(pane, node, { left = 0, top = 0 } = {}) {
  const [outer, seen] = [pane.getBoundingClientRect(), inSight(pane)];
  const place = () => node.getBoundingClientRect();
  const first = Math.max(seen.top, outer.top + top);
  const isSeen = () => place().top >= first - 1 && place().bottom <= seen.bottom + 1;
  const centre = () => (pane.scrollTop += (place().top + place().bottom - first - seen.bottom) / 2);
  if (!isSeen()) centre();
  if (!isSeen() && seen.bottom < outer.bottom && place().bottom > seen.bottom) makeRoom(pane, "paddingBottom", outer.bottom - seen.bottom + 4), centre();
  else if (!isSeen() && seen.top > outer.top) makeRoom(pane, "paddingTop", seen.top - outer.top), centre();
  if (place().left < outer.left + left || place().right > outer.right) pane.scrollLeft += place().left - outer.left - outer.width / 2;
}
