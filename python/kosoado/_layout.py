"""Where the characters and the inserted words of a picture go. A notebook may run no script, so nothing is measured."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

FONT_SIZE = 16
CAPTION_SIZE = 10
LINE_WIDTH = 44 * FONT_SIZE
#: The space on either side of an inserted word.
PADDING = 6
#: How wide a narrow character of a monospace font is, in ems.
NARROW = 0.6
ZERO_WIDTH_JOINER = "\u200d"


class Note(NamedTuple):
    """A remark on the text from `start` to `end`, or on words that are `inserted` at `start`."""

    start: int
    end: int
    caption: str = ""
    #: The characters that its arrow points at.
    target: range | None = None
    inserted: str = ""


class Box(NamedTuple):
    line: int
    left: float
    right: float


class Layout:
    """A box for each character of the text, and one for each note with inserted words."""

    def __init__(self, text: str, notes: Sequence[Note]) -> None:
        self.characters: list[Box] = []
        self.inserted: dict[Note, Box] = {}
        self.line, self._x = 0, 0.0
        ending_at = defaultdict(list)
        for note in notes:
            ending_at[note.end].append(note)
        for index in range(len(text) + 1):
            for note in ending_at[index]:
                if not note.inserted:
                    self._make_room_for_caption(note)
            for note in ending_at[index]:
                if note.inserted:
                    width = max(width_of(note.inserted, FONT_SIZE), width_of(note.caption, CAPTION_SIZE))
                    self.inserted[note] = self._take(width + 2 * PADDING)
            if index < len(text):
                self._place_character(text, index)

    def _place_character(self, text: str, index: int) -> None:
        self.characters.append(self._take(FONT_SIZE * _ems_of(text, index)))
        if text[index] == "\n" or (text[index] == "\r" and text[index + 1 : index + 2] != "\n"):
            self.line, self._x = self.line + 1, 0.0

    def _take(self, width: float) -> Box:
        if width > 0 and self._x + width > LINE_WIDTH:
            self.line, self._x = self.line + 1, 0.0
        self._x += width
        return Box(self.line, self._x - width, self._x)

    def _make_room_for_caption(self, note: Note) -> None:
        first = self.characters[note.start]
        if note.caption and first.line == self.line:
            self._x = max(self._x, first.left + width_of(note.caption, CAPTION_SIZE) + PADDING / 2)

    def boxes_of(self, characters: range) -> list[Box]:
        """One for each line that the characters are on."""
        by_line: dict[int, Box] = {}
        for box in self.characters[characters.start : characters.stop]:
            by_line[box.line] = by_line.get(box.line, box)._replace(right=box.right)
        return list(by_line.values())


def width_of(text: str, size: float) -> float:
    return size * sum(_ems_of(text, index) for index in range(len(text)))


def _ems_of(text: str, index: int) -> float:
    character, category = text[index], unicodedata.category(text[index])
    if character in "\r\n" or category in ("Mn", "Me", "Cf") or text[index - 1 : index] == ZERO_WIDTH_JOINER:
        return 0
    kind = unicodedata.east_asian_width(character)
    # Japanese fonts have wide forms of ambiguous signs such as … and ○.
    return 1 if kind in ("W", "F") or (kind == "A" and not character.isalpha()) else NARROW
