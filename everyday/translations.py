"""Who the subject of a Japanese sentence is, from its English translation."""

import random
import re

from texts import Answer, Text

OPENING = r"^(?:(?:oh|well|so|and|but|yes|no|yeah|okay|uh|um|then|now|just|sorry|excuse me|by the way)\b[ ,]*)*"
ASKING = r"(?:(?:what|where|when|why|how|who|which)\b[a-z ]{0,24}?\s)?"
AUXILIARY = (
    r"(?:do|did|are|were|am|was|have|will|would|can|could|shall|should|may|must|don|didn|aren|haven|won)(?: ?'t)?"
)
COMMANDS = (
    "please|don ?'t|never|be|come|go|take|give|tell|show|put|keep|look|get|make|try|stop|wait|help|bring|turn|call|ask|"
    "write|read|open|close|shut|stay|leave|hold|watch|listen|sit|stand|send|say|see|remember|pay|use|drive|speak|eat"
)
ENGLISH: list[tuple[re.Pattern[str], Answer]] = [
    (re.compile(OPENING + rf"(?:let ?'s|(?:{ASKING}{AUXILIARY} )?(?:i|we))\b"), "speaker"),
    (re.compile(OPENING + rf"(?:{COMMANDS}|(?:{ASKING}{AUXILIARY} )?you)\b"), "hearer"),
    (re.compile(OPENING + rf"(?:{ASKING}(?:is|does|has|{AUXILIARY}) )?(?:he|she|they|it|th[a-z]+)\b"), "other"),
]
LOOSE = re.compile(
    r"\b(?:i (?:think|guess|hope|wish|wonder|hear|mean|'?m afraid|'?m sure)|we (?:have|had)|you know|thank)\b"
)
"""English that Japanese seldom renders with the same subject."""

PRONOUNS = {
    "speaker": re.compile(r"^(?:私|わたし|僕|ぼく|俺|我々|われわれ)(?:たち|達|ら)?は、?"),
    "hearer": re.compile(r"^(?:あなた|君|きみ|お前)(?:たち|達)?は、?"),
    "other": re.compile(r"^(?:彼女|彼)ら?は、?"),
}
TELLING_ENDS = {
    "speaker": re.compile(r"[^か？]。$"),
    "hearer": re.compile(
        r"(?:か|かい|の|ね|[方ほう]が[いよ]い(?:です)?よ?|べき(?:だ|です)よ?|はいけ(?:ない|ません))[。？]$"
    ),
    "other": re.compile(
        r"(?:そうだ|そうです|らしい|ようだ|ようです|違いない|はずだ|がっている|てくれた|てくれました)。$"
    ),
}
"""A pronoun is dropped only where the rest of the sentence still tells whom it meant."""

ANOTHER_SUBJECT = re.compile(r"彼[女ら]?[はが]|君[はが]|あなた[はが]|私[はが]")
REQUEST = re.compile(r"(?:ください|下さい|てくれ|なさい|くれませんか|くれますか)[。？]$")
"""English often makes these "I would like" or "May I"."""

FAVOUR = re.compile(r"もら|いただ|頂|てほし|て欲し")
DROPPED = 0.6


def label(text: Text, japanese: str, english: str, chance: random.Random) -> None:
    """Adds the sentence as a line of `text`, with a label on its last predicate if the translation tells one."""
    english = re.sub(r"≪[^≫]*≫ ?", "", english.lower())
    person = next((person for pattern, person in ENGLISH if pattern.match(english)), None)
    if REQUEST.search(japanese):
        person = "hearer"
    is_one_sentence = not re.search(r"[。？！].", japanese) and not re.search(r"[.?!] \w|, (?:but|so|and) ", english)
    if isinstance(person, str) and is_one_sentence and not LOOSE.search(english) and not FAVOUR.search(japanese):
        rest = PRONOUNS[person].sub("", japanese)
        if rest != japanese and TELLING_ENDS[person].search(rest) and chance.random() < DROPPED:
            japanese = rest
        if person == "other" or not ANOTHER_SUBJECT.search(rest):
            text.labels.append((len(text.text) + len(japanese.rstrip("。？！")) - 1, "ガ", [person]))
    text.text += japanese + "\n"


def names_its_subject(japanese: str) -> bool:
    return bool(re.search(r"^[^をに]{1,10}?は", japanese))
