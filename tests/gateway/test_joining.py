"""Sources, joined into one script and one stylesheet."""

import os
import shutil
import subprocess

import pytest

from recamara.gateway.http.joining import JoinedFiles, join_scripts, join_styles

MODULES = {
    "/page/main.mjs": """import {
  count as tally,
  where,
} from "../ui/count.mjs";
import { Twice } from "/ui/twice.mjs";

/** @type {import("./types.mjs").Name} */
const total = "mine";
await new Twice().count();
console.log(tally(), total, where);
""",
    "/ui/twice.mjs": """import { count } from "./count.mjs";
export class Twice {
  count = async () => count() + count();
}""",
    "/ui/count.mjs": """let total = 0;
export const where = import.meta.url;
export function count() {
  return ++total;
}""",
}


@pytest.mark.skipif(os.name == "nt", reason="Node is not installed beside Windows' Python")
def test_joined_modules_run_once_each_and_keep_their_own_names_and_addresses(tmp_path):
    script = tmp_path / "all.mjs"
    script.write_text(join_scripts("/page/main.mjs", MODULES.__getitem__))
    printed = subprocess.check_output([shutil.which("node"), script], text=True)
    assert printed == f"3 mine {tmp_path.as_uri()}/ui/count.mjs\n"


@pytest.mark.parametrize(
    "line", ["export let turn = 0;", "export default 1;", 'import * as all from "./a.mjs";', 'await import("./a.mjs");']
)
def test_what_would_mean_something_else_once_joined_is_refused_by_name(line):
    with pytest.raises(ValueError, match=r"^/main\.mjs may only"):
        join_scripts("/main.mjs", lambda _: line)


def test_styles_are_joined_in_the_order_of_their_imports():
    sheets = {
        "/page/main.css": '@import "/ui/ui.css";\n@import "own.css";',
        "/ui/ui.css": '@import "styles/theme.css";',
        "/ui/styles/theme.css": "a {}",
        "/page/own.css": "b {}",
    }
    assert join_styles("/page/main.css", sheets.__getitem__) == "a {}\nb {}"


def test_an_edit_is_served_without_a_restart(tmp_path):
    sheet = tmp_path / "main.css"
    joined = JoinedFiles({"/main.css": sheet})
    for second, text in enumerate(["a {}", "b {}"], 1):
        sheet.write_text(text)
        os.utime(sheet, (second, second))
        assert joined.read("/main.css") == text.encode()
