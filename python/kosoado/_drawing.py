"""Draws a text with notes and arrows as SVG."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from ._layout import CAPTION_SIZE, FONT_SIZE, Box, Layout, Note, width_of

#: How many characters of a text are drawn.
MAX_LENGTH = 1000
#: A longer caption or inserted word is cut short.
MAX_LABEL_LENGTH = 24
LINE_HEIGHT = 66
MARGIN = 4
#: From the top of a line, which leaves room for arrows, to the top of its characters' boxes.
BOX_TOP = 28
BOX_HEIGHT = 22
ARROW_HEIGHT = 30
# These can be read on white and on black. The text itself has the notebook's colour.
OMISSION_COLOUR = "#e0620d"
NOTE_COLOUR = "#2f81d8"


class Picture:
    """The beginning of a text, with the notes that lie in it."""

    def __init__(self, text: str, notes: Iterable[Note]) -> None:
        self.text, self.left_out = text[:MAX_LENGTH], max(0, len(text) - MAX_LENGTH)
        within = (note for note in notes if note.end <= len(self.text) and (note.inserted or note.start < note.end))
        shortened = (note._replace(caption=_short(note.caption), inserted=_short(note.inserted)) for note in within)
        self.notes = list(dict.fromkeys(shortened))

    def to_html(self) -> str:
        layout = Layout(self.text, self.notes)
        captions = [_caption_box(note, layout) for note in self.notes if note.caption]
        shapes = [shape for note in self.notes for shape in _draw_note(note, layout, captions)]
        shapes += self._draw_text(layout)
        # A caption at the end of a line may be longer than its words.
        ends = [box.right for box in [*layout.characters, *layout.inserted.values(), *captions]]
        width, height = max(ends, default=0) + 2 * MARGIN, LINE_HEIGHT * (layout.line + 1)
        svg = (
            f'<svg width="{width:.0f}" height="{height}" viewBox="{-MARGIN} 0 {width:.0f} {height}" lang="ja"'
            f' font-family="monospace" fill="currentColor" style="max-width: 100%; height: auto">{"".join(shapes)}</svg>'
        )
        rest = f"<p>… and {self.left_out:,} more characters</p>" if self.left_out else ""
        # Without these classes, Jupyter's MathJax would read what stands between two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{svg}{rest}</div>'

    def _draw_text(self, layout: Layout) -> Iterator[str]:
        """The text is cut wherever a note or its target begins or ends, so that those places are exact in any font."""
        cuts = {offset for note in self.notes for offset in (note.start, note.end)}
        cuts |= {offset for note in self.notes if note.target for offset in (note.target.start, note.target.stop)}
        offsets = sorted({0, len(self.text)} | {cut for cut in cuts if cut < len(self.text)})
        for start, end in pairwise(offsets):
            for _, same_line in groupby(range(start, end), key=lambda index: layout.characters[index].line):
                indices = list(same_line)
                run = range(indices[0], indices[-1] + 1)
                yield _words(self.text[run.start : run.stop].rstrip("\r\n"), layout.boxes_of(run)[0], "currentColor")


def _short(label: str) -> str:
    return label if len(label) <= MAX_LABEL_LENGTH else label[: MAX_LABEL_LENGTH - 1] + "…"


def _box_of(note: Note, layout: Layout) -> Box:
    """That of its inserted words, or else of its first line."""
    return layout.inserted[note] if note.inserted else layout.boxes_of(range(note.start, note.end))[0]


def _caption_box(note: Note, layout: Layout) -> Box:
    box = _box_of(note, layout)
    return box._replace(right=box.left + width_of(note.caption, CAPTION_SIZE))


def _draw_note(note: Note, layout: Layout, captions: list[Box]) -> Iterator[str]:
    box, colour = _box_of(note, layout), OMISSION_COLOUR if note.inserted else NOTE_COLOUR
    if note.inserted:
        box = box._replace(left=box.left + 2, right=box.right - 2)
        yield _rectangle(box, f'fill="none" stroke="{colour}" stroke-dasharray="3 2"')
        middle, half = (box.left + box.right) / 2, width_of(note.inserted, FONT_SIZE) / 2
        yield _words(note.inserted, box._replace(left=middle - half, right=middle + half), colour)
    for part in layout.boxes_of(range(note.start, note.end)):
        underline = f"M{part.left + 1:.1f} {_top(part) + BOX_HEIGHT}H{part.right - 1:.1f}"
        yield f'<path d="{underline}" stroke="{colour}" stroke-width="1.5"/>'
    if note.caption:
        place = f'x="{box.left + 1:.1f}" y="{_top(box) + BOX_HEIGHT + CAPTION_SIZE + 2}" font-size="{CAPTION_SIZE}"'
        yield f'<text {place} fill="{colour}">{_escaped(note.caption)}</text>'
    targets = layout.boxes_of(note.target) if note.target else []
    for part in targets:
        yield _rectangle(part, f'fill="{colour}" fill-opacity="0.12"')
    if targets:
        yield _arrow(box, targets[-1], colour, captions)


def _top(box: Box) -> int:
    return box.line * LINE_HEIGHT + BOX_TOP


def _escaped(text: str) -> str:
    """Everything that comes from a user's text passes through here. Control characters have no place in markup."""
    return html.escape(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))


def _words(text: str, box: Box, colour: str) -> str:
    place = f'x="{box.left:.1f}" y="{_top(box) + FONT_SIZE + 1}" textLength="{box.right - box.left:.1f}"'
    return f'<text {place} font-size="{FONT_SIZE}" fill="{colour}" style="white-space: pre">{_escaped(text)}</text>'


def _rectangle(box: Box, style: str) -> str:
    place = f'x="{box.left:.1f}" y="{_top(box)}" width="{box.right - box.left:.1f}" height="{BOX_HEIGHT}"'
    return f'<rect {place} rx="4" {style}/>'


def _arrow(source: Box, target: Box, colour: str, captions: list[Box]) -> str:
    """It leaves from above, and comes down onto its target, or up to one that is on an earlier line."""
    start_x, start_y, end_x = (source.left + source.right) / 2, _top(source), (target.left + target.right) / 2
    end_y, side = (_top(target) + BOX_HEIGHT, 1) if target.line < source.line else (_top(target), -1)
    if side == 1 and any(one.line == target.line and one.left <= end_x <= one.right for one in captions):
        end_y += CAPTION_SIZE + 5
    # Longer arrows rise higher, so that those of one line stay apart.
    rise = min(ARROW_HEIGHT, 12 + abs(end_x - start_x) / 16)
    neck_y = end_y + 5 * side
    curve = f"M{start_x:.1f} {start_y}C{start_x:.1f} {start_y - rise:.1f} {end_x:.1f} {neck_y + side * rise:.1f}"
    return (
        f'<g class="arrow" opacity="0.7"><path d="{curve} {end_x:.1f} {neck_y}" fill="none" stroke="{colour}"/>'
        f'<path d="M{end_x:.1f} {end_y}l-3.5 {6 * side}h7z" fill="{colour}"/></g>'
    )
