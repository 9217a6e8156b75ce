"""The multilingual encoder that training starts from, without the pieces that Japanese never uses."""

import json
import unicodedata
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
MARKERS = 4
"""<s>, <pad>, </s> and <unk> come first."""
ASCII_PIECES = 2000

LAYER_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "merge": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "output_norm": "output.LayerNorm",
}


def is_japanese(piece: str) -> bool:
    """Whether it has only kana, kanji and signs that Windows-31J has too, or is a single letter from there."""
    is_in_charset = len(piece.encode("cp932", "ignore").decode("cp932")) == len(piece)
    is_wide = all(unicodedata.east_asian_width(character) in "WF" for character in piece)
    return is_in_charset and (is_wide or len(piece) == 1 or not any(map(str.isalpha, piece)))


def vocabulary() -> dict[int, tuple[str, float]]:
    """The pieces that are kept, with their scores, by their old numbers."""
    tokenizer = json.loads(Path(hf_hub_download(NAME, "tokenizer.json", revision=REVISION)).read_bytes())
    pieces = {number: (text, score) for number, (text, score) in enumerate(tokenizer["model"]["vocab"])}
    kept = {number for number, (text, _) in pieces.items() if number < MARKERS or is_japanese(text)}
    kept.update([number for number, (text, _) in pieces.items() if text.isascii()][:ASCII_PIECES])
    return {number: pieces[number] for number in sorted(kept)}


def weights(pieces: list[int], layers: int) -> dict[str, Tensor]:
    """Under the names that `Network` gives them."""
    old = load_file(hf_hub_download(NAME, "model.safetensors", revision=REVISION))
    first_segment = old["embeddings.token_type_embeddings.weight"][0]
    new = {
        "pieces.weight": old["embeddings.word_embeddings.weight"][pieces],
        "positions.weight": old["embeddings.position_embeddings.weight"] + first_segment,
    }
    for kind in ("weight", "bias"):
        new[f"token_norm.{kind}"] = old[f"embeddings.LayerNorm.{kind}"]
        for layer in range(layers):
            for part, old_part in LAYER_PARTS.items():
                new[f"layers.{layer}.{part}.{kind}"] = old[f"encoder.layer.{layer}.{old_part}.{kind}"]
    return new
