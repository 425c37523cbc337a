"""The recipes in docs/architecture.md work as written, on a copy of the project."""

import json
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """With no cards, to keep it small."""
    copy = tmp_path / "project"
    shutil.copytree(ROOT / "src", copy / "src")
    shutil.copytree(ROOT / "prompts", copy / "prompts")
    (copy / "cards").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(copy / "src"))
    return copy


def test_a_kind_of_bot_is_one_file(project, bluffbot):
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    (project / "src/bluffbot/_bots/kinds/parrot.py").write_text(code)
    asked = ["--category", "words", "--question", "zarf", "-n", 1]
    assert bluffbot("bluff", "--model", "parrot", *asked).stdout == "A cracker for 2 parrots\n"


def test_a_category_is_one_line_of_code_and_its_files(project, bluffbot):
    traits = project / "src/bluffbot/_base/categories.py"
    new = '    "laws": Traits("How does this law end?"),\n}\n# A category of'
    traits.write_text(traits.read_text().replace("}\n# A category of", new))
    for other in ("categories/other.toml", "decoys/other.txt"):
        shutil.copy(
            project / "prompts" / other, project / "prompts" / other.replace("other", "laws")
        )
    card = {"id": "laws-001", "category": "laws", "question": "In Pellham you may not"}
    lines = [{"format": "bluffbot-deck", "version": 1}, card | {"answer": "Carry a ladder"}]
    (project / "cards/laws.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))

    prepared = bluffbot("deck", "prepare", "builtin", "--model", "decoy", "--json")
    assert json.loads(prepared.stdout)["added"] == 8
    asked = ["--category", "laws", "--question", card["question"], "--json"]
    assert json.loads(bluffbot("bluff", "--model", "book", *asked).stdout)["from_book"] == 3
