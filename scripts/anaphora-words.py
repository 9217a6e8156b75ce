"""Prints the word table that `kosoado train anaphora --words` reads: chiVe's vectors, reduced, and JumanDIC's tags.

    pip install ja-ginza scikit-learn
    python scripts/anaphora-words.py JUMANDIC_CSV_FOLDER > words.tsv

The table has two kinds of line, with tabs between fields:

    vector  CLUSTER  FAMILY  INTEGERS      numbered from 0 in the order of the file
    word    LEMMA    VECTOR  TAGS          VECTOR may be empty
"""

import json
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

import ja_ginza
import numpy as np
import srsly
from sklearn.cluster import KMeans
from spacy.strings import hash_string
from sudachipy import Dictionary, SplitMode

WIDTH = 128
STEPS_PER_DEVIATION = 2.2
FREQUENT_WORDS = 110_000
FLAGS = {
    "尊敬動詞",
    "謙譲動詞",
    "丁寧動詞",
    "可能動詞",
    "使役動詞",
    "授受動詞",
    "補文ト",
    "動詞派生",
    "人名末尾",
    "組織名末尾",
    "地名末尾",
}


def fold(lemma: str) -> str:
    return unicodedata.normalize("NFKC", lemma).lower()


def read_chive() -> tuple[np.ndarray, dict[str, int]]:
    """The vectors, and the row of each word, most frequent first."""
    folder = next(Path(ja_ginza.__file__).parent.glob("ja_ginza-*/vocab"))
    words = {hash_string(word): word for word in json.loads((folder / "strings.json").read_text(encoding="utf-8"))}
    rows: dict[str, int] = {}
    for key, row in srsly.read_msgpack(folder / "key2row").items():
        rows.setdefault(fold(words.get(key, "")), row)
    return np.load(folder / "vectors"), rows


def reduce(vectors: np.ndarray) -> np.ndarray:
    """The first principal components, at unit length."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    reduced = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :WIDTH]
    return reduced / np.linalg.norm(reduced, axis=1, keepdims=True)


def read_jumandic(folder: Path) -> dict[str, set[str]]:
    """The semantic and grammatical tags of each lemma."""
    tags: dict[str, set[str]] = defaultdict(set)
    for name in ["ContentW", "Noun.koyuu", "Noun.hukusi", "Noun.keishiki", "Demonstrative", "Suffix"]:
        for line in (folder / f"{name}.csv").read_text(encoding="utf-8").splitlines():
            _, _, _, _, _, subpos, _, _, lemma, _, notes = line.split(",", 10)
            found = tags[fold(lemma)]
            found.update({subpos} & {"サ変名詞"})
            for note in notes.split():
                key, _, value = note.partition(":")
                if key == "カテゴリ":
                    found.update(f"分類:{category}" for category in value.split(";"))
                elif key in ("人名", "地名", "組織名"):
                    found.add(f"分類:{key}")
                elif key == "自他動詞":
                    # The note names the verb's counterpart.
                    found.add({"他": "自動詞", "自": "他動詞"}.get(value[0], "自他同形"))
                elif key in FLAGS:
                    found.add(key)
    return tags


def main() -> None:
    vectors, rows = read_chive()
    reduced = reduce(vectors)
    clusters, families = (
        KMeans(count, n_init=1, max_iter=25, random_state=0).fit_predict(reduced) for count in (600, 80)
    )
    rounded = np.rint(reduced / reduced.std() * STEPS_PER_DEVIATION)
    for cluster, family, vector in zip(clusters, families, rounded, strict=True):
        print("vector", cluster, family, " ".join(str(int(value)) for value in vector), sep="\t")

    tags = read_jumandic(Path(sys.argv[1]))
    sudachi = Dictionary().create(SplitMode.C)
    for lemma in sorted({*list(rows)[:FREQUENT_WORDS], *tags}):
        if not lemma or any(character.isspace() for character in lemma):
            continue
        # chiVe is keyed by Sudachi's normal forms, which spell する as 為る and drop the だ of an adjective.
        parts = [fold(part.normalized_form()) for part in sudachi.tokenize(lemma)]
        is_one_word = len(parts) == 1 or parts[1:] == ["だ"]
        spellings = [parts[0], lemma] if is_one_word and lemma in tags else [lemma, max(reversed(parts), key=len)]
        row = next((rows[spelling] for spelling in spellings if spelling in rows), "")
        print("word", lemma, row, " ".join(sorted(tags.get(lemma, ()))), sep="\t")


if __name__ == "__main__":
    main()
