"""A hashed name can be read again: with `cirrate id`, and in GDB."""

import subprocess

import pytest
from harness import PATIENCE_SECONDS, ROOT

# XXH3-64 of "abc", from the algorithm's reference implementation.
ABC = 0x78AF5F94892F3950


@pytest.mark.parametrize("typed", [f"{ABC:016x}", f"0x{ABC:X}", str(ABC)])
def test_a_hash_is_read_in_the_forms_that_tools_print(cirrate, project, typed):
    project.write({"project.sjson": "", "main.lua": "return { abc = 1 }"})
    assert cirrate("id", "abc").stdout == f"0x{ABC:016x}\n"
    assert cirrate("id", typed, cwd=project.root).stdout == "abc\n"
    assert cirrate("id", typed, "--text").stdout.startswith("0x")


def test_id_finds_paths_quoted_names_and_names_that_importers_make(cirrate, project):
    project.write(
        {
            "project.sjson": "",
            "sub folder/wände.level": '\ufeffentities = [\r\n{ name = "old man\'s hut" }\r\n]',
            "shed.level": 'entities = [{ mesh = { model = "wedge.obj" } }]',
            "wedge.obj": "mtllib wedge.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl wood\nf 1 2 3\n",
            "wedge.mtl": "newmtl wood\nKd 1 0 0\n",
        }
    )
    cirrate("build", project.root)

    # In an OBJ, material 0 is the importer's default.
    names = "sub folder/wände.level", "old man's hut", "core/models/cube", "wedge.obj|material/1"
    for name in names:
        hashed = cirrate("id", name).stdout.strip()
        assert cirrate("id", hashed, "--project", project.root).stdout == name + "\n"

    assert "0x0000000000000007" in cirrate("id", "0x7", status=1).stderr
    assert "too large" in cirrate("id", "9" * 30, status=2).stderr


def test_gdb_shows_a_name_as_its_text(cirrate, project):
    project.write({"project.sjson": ""})
    steps = [
        f"source {ROOT / 'tools' / 'gdb' / 'cirrate.py'}",
        "break cir_assets_acquire",
        "run",
        "print name",
        "print $cir_name(name + 0)",
        "print (CirName)7",
        "set variable name = 0x200000005",
        "print *(CirEntity *)&name",
        "kill",
    ]
    command = ["gdb", "-batch", "-nx", *(word for step in steps for word in ("-ex", step))]
    command += ["--args", cirrate.program, "run", project.root, "--no-render", "--frames", "0"]
    done = subprocess.run(
        command, env=cirrate.environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )

    hashed = cirrate("id", "project.sjson").stdout.strip()
    assert f'$1 = "project.sjson" ({hashed})' in done.stdout, done.stdout + done.stderr
    assert '$2 = "project.sjson"' in done.stdout
    assert "$3 = <unknown name> (0x0000000000000007)" in done.stdout
    assert "$4 = entity 5, generation 2" in done.stdout
