"""Exported ELAN files, as other programs see them. Run these with `npm test python`."""

import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path
from typing import Any

from lxml import etree
from pympi.Elan import Eaf

ROOT = Path(__file__).parents[2]
TIERS = [f"{role}-{tier}" for role in ("SV", "OP") for tier in ("UT", "REX", "Ref", "Attr")]
TIERS += ["Action", "Target", "Mouse"]
AWKWARD = '𠮷😀,"右" <&> ]]>\n=1+1\x07'


class ExportedFiles(unittest.TestCase):
    def setUp(self) -> None:
        """Exports the released study, with an awkward message in dialogue 1 and no event in dialogue 4."""
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copytree(ROOT / "tests/fixtures/released/e2f8eb1/study", self.folder / "study-data")
        message = {"type": "utterance", "t": 5000, "speaker": "operator", "text": AWKWARD, "typed": []}
        with closing(sqlite3.connect(self.folder / "study-data/study.sqlite")) as store, store:
            store.execute("INSERT INTO events VALUES (1, 5000, 0, 0, 0, 'utterance', ?)", [json.dumps(message)])
            store.execute("DELETE FROM events WHERE dialogue = 4")
        self.files = self.export("elan")

    def study(self, *arguments: str) -> str:
        command = [str(ROOT / "target/release/kosoado"), "study", *arguments]
        return subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    def export(self, out: str) -> list[Path]:
        self.study("export", "--format", "eaf", "--out", out)
        files = sorted((self.folder / out).glob("*.eaf"))
        self.assertEqual(len(files), 4)
        return files

    def scenes(self) -> list[Any]:
        self.study("export", "--out", "corpus")
        with open(self.folder / "corpus/scenes.jsonl", encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    def label_in_pympi(self) -> None:
        """Labels the awkward message's first word."""
        document = Eaf(str(self.files[0]))
        start, end, _ = max(document.get_annotation_data_for_tier("OP-UT"))
        document.add_annotation("OP-REX", start, end, "𠮷😀")
        document.add_ref_annotation("OP-Ref", "OP-REX", start, "1 + 2")
        document.add_ref_annotation("OP-Attr", "OP-REX", start, "<見立て&>")
        document.to_file(str(self.files[0]))

    def test_they_are_valid_with_and_without_an_annotator(self) -> None:
        schema = etree.XMLSchema(etree.parse(os.environ["EAF_SCHEMA"]))
        for file in self.files:
            schema.assertValid(etree.parse(file))
        self.label_in_pympi()
        self.study("import", "elan", "--annotator", "秋")
        annotated = self.export("annotated")[0]
        self.assertEqual(annotated.name, "D0001.秋.eaf")
        schema.assertValid(etree.parse(annotated))

    def test_pympi_reads_every_message_and_referent(self) -> None:
        for file, scene in zip(self.files, self.scenes(), strict=True):
            document = Eaf(str(file))
            self.assertEqual(list(document.get_tier_names()), TIERS)
            for tier, speaker in (("SV-UT", "solver"), ("OP-UT", "operator")):
                said = [it for it in scene["events"] if it["type"] == "utterance" and it["speaker"] == speaker]
                read = [text for _, _, text in sorted(document.get_annotation_data_for_tier(tier))]
                self.assertEqual(read, [it["text"].replace("\x07", "\ufffd") for it in said])
            meant = [(it["ids"][0], it["text"]) for it in scene["events"] if it["type"] == "mention"]
            self.assertEqual([row[2:] for row in sorted(document.get_annotation_data_for_tier("SV-Ref"))], meant)

    def test_of_files_that_pympi_saved_only_the_edit_is_imported(self) -> None:
        for file in self.files:
            Eaf(str(file)).to_file(str(file))
        self.assertEqual(self.study("import", "elan"), "0 of 4 files changed something\n")
        self.label_in_pympi()
        self.study("import", "elan")
        confirmed = [it for it in self.scenes()[0]["events"] if it.get("confirmed")]
        self.assertEqual(
            [(it["text"], it["ids"], it["tags"]) for it in confirmed], [("𠮷😀", ["1", "2"], ["<見立て&>"])]
        )

        annotated = self.export("annotated")[0]
        Eaf(str(annotated)).to_file(str(annotated))
        self.assertEqual(self.study("import", "annotated"), "0 of 4 files changed something\n")
