"""Each example in docs/cplus_engine.md prints what its comments say."""

import re

import pytest
from harness import ROOT

EXAMPLES = re.findall(r"```c\n(.*?)```", (ROOT / "docs/cplus_engine.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("number", range(len(EXAMPLES)))
def test_an_example_prints_what_it_says(release, project, number):
    project.write({"example.cplus": EXAMPLES[number]})
    result = release("script", project.root / "example.cplus")
    assert result.stdout.splitlines() == re.findall(r"// Prints: (.*)", EXAMPLES[number])
    assert result.stdout != "" and result.stderr == ""


def test_a_passing_handle_does_not_outlast_a_wait(release, project):
    script = "thread void main() {\n table t = table.make();\n yield();\n print(t.count());\n}"
    project.write({"late.cplus": script})
    result = release("script", project.root / "late.cplus", status=1)
    assert re.search(r"late\.cplus:4:\d+: error: table\.count: .* stale", result.stderr)


def test_a_script_may_include_the_header(release, project):
    script = '#include "cirrate.cplus"\nvoid main() { print(entity.create("a").name()); }'
    project.write({"cirrate.cplus": release("reference", "cplus").stdout, "a.cplus": script})
    assert release("script", project.root / "a.cplus").stdout == "a\n"
