"""`cirrate script --listing`."""

from harness import assert_error


def test_a_listing_shows_each_function_and_runs_none(cirrate, project):
    script = "int twice(int x)\n{\n    return x + x;\n}\nvoid main() { print(twice(21)); }"
    project.write({"twice.cplus": script})
    lines = cirrate("script", "twice.cplus", "--listing", cwd=project.root).stdout.splitlines()

    assert lines[0].startswith("int twice(int x)") and "twice.cplus:1" in lines[0]
    assert lines[1].split() == ["0", "*", "3", "add_int", "r1,", "x,", "x"]
    assert any(line.startswith("void main()") for line in lines) and "42" not in lines


def test_only_good_cplus_has_a_listing(cirrate, project):
    project.write({"bad.cplus": "void main() {\n    missing();\n}", "game.lua": "print(1)"})
    for name, line in [("bad.cplus", 2), ("game.lua", None)]:
        result = cirrate("script", name, "--listing", cwd=project.root, status=1)
        assert result.stdout == ""
        assert_error(result.stderr, name, line)
