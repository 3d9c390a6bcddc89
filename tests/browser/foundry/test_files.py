"""What can be told of the module without running it."""

import json
import re
from pathlib import Path

MODULE = Path(__file__).parents[3] / "foundry-module"
SOURCE = "\n".join(file.read_text("utf-8") for file in (MODULE / "foundry").glob("*.mjs"))


def flatten(catalogue, prefix=""):
    for key, value in catalogue.items():
        yield from flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def texts(language):
    return dict(flatten(json.loads((MODULE / f"lang/foundry-{language}.json").read_text("utf-8"))["RECAMARA"]))


def test_both_languages_have_the_same_texts_with_the_same_blanks():
    english, spanish = (
        {key: set(re.findall(r"{\w+}", text)) for key, text in texts(each).items()} for each in ("en", "es")
    )
    assert english == spanish


def test_every_text_that_the_code_names_exists():
    named = set(re.findall(r'(?:say\("|Problem\("|"RECAMARA\.)([\w.]+)"', SOURCE))
    statuses = re.findall(r'"(\w+)"', re.search(r'@typedef {("connected".*?)} Status', SOURCE, re.S)[1])
    named |= {f"{group}.{status}" for group in ("status", "advice") for status in statuses}
    assert len(named) > 60
    assert named - texts("en").keys() == set()


def test_the_manifest_names_real_files_and_claims_no_verified_version():
    manifest = json.loads((MODULE / "module.json").read_text("utf-8"))
    paths = [*manifest["esmodules"], *manifest["styles"], *(language["path"] for language in manifest["languages"])]
    assert [path for path in paths if not (MODULE / path).is_file()] == []
    assert manifest["compatibility"] == {"minimum": "13"}
