"""A pointer that travels as a hand does: across whatever lies between it and its target."""

_STEPS = 24


def move(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    target.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=_STEPS)


def click(target, times=1):
    move(target)
    target.page.mouse.down(), target.page.mouse.up()
    for count in range(2, times + 1):
        target.page.mouse.down(click_count=count), target.page.mouse.up(click_count=count)


def is_in_view(target):
    """Whether the eye finds it: inside the window, and neither scrolled away nor covered."""
    return target.evaluate(
        """(node) => {
            const { x, y, width, height } = node.getBoundingClientRect();
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )
