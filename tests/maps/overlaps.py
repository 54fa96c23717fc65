"""Finding labels that cover something."""

from renderers.map.geometry import Box, encloses
from renderers.map.pages import page_notes


def extent(label):
    (x, y), wide, tall = label.at, label.words.width / 2, label.words.size * 0.33
    return Box(x - wide, y - tall, x + wide, y + tall)


def overlaps(page):
    """The words of each label that covers another label, a mark, a prop or a wall."""
    notes, rooms = page_notes(page), [chamber.room for chamber in page.plan.chambers]
    labels = notes.numbers + notes.tags
    boxes = [extent(label) for label in labels]
    things = [Box(x - 0.45, y - 0.45, x + 0.45, y + 0.45) for _, (x, y), _ in notes.marks]
    things += [Box(x, y, x + 1, y + 1) for room in rooms for prop in room.props for x, y in prop.cells]
    grounds = [shape for _, shape in page.plan.chambers] + page.plan.growing

    def is_clear(box):
        left, top, right, bottom = box
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        near = [shape for shape in grounds if shape.box.holds(corners[0])]
        on_a_floor = any(all(encloses(shape.outline, corner) for corner in corners) for shape in near)
        return on_a_floor and not any(box.meets(other) for other in boxes + things if other is not box)

    return [label.words.text for label, box in zip(labels, boxes, strict=True) if not is_clear(box)]
