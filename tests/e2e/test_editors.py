"""What tools/editors gives an editor, run against stand-ins for the editor's own modules."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import PATIENCE_SECONDS, ROOT

EDITORS = ROOT / "tools" / "editors"

VSCODE = """
exports.workspace = { getConfiguration: (section) => ({ get: (key) => `${section}.${key}` }) };
exports.debug = { registerDebugAdapterDescriptorFactory: (type, factory) => ({ type, factory }) };
exports.DebugAdapterExecutable = function (command, args, options) {
    return { command, args, options };
};
"""

ACTIVATION = """
const subscriptions = [];
require(process.argv[1]).activate({ subscriptions });

const [{ type, factory }] = subscriptions;
const sessions = [{ workspaceFolder: { uri: { fsPath: "/my game" } } }, {}];
const adapters = sessions.map((session) => factory.createDebugAdapterDescriptor(session));
console.log(JSON.stringify({ type, adapters }));
"""

NEOVIM = """
local dap = { adapters = {}, configurations = { lua = { { type = "other" } } } }
package.loaded.dap = dap
require("cirrate").setup()
require("cirrate").setup("my cirrate")

dap.colour = vim.fn.synIDattr(vim.fn.synID(1, 1, 1), "name")
io.stdout:write(vim.fn.json_encode(dap))
"""


def json_from(*command: str | Path, folder: Path) -> dict:
    program = shutil.which(command[0]) or pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(
        [program, *command[1:]],
        cwd=folder,
        env={"NODE_PATH": str(folder), "HOME": str(folder)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=PATIENCE_SECONDS,
        check=True,
    )
    return json.loads(done.stdout)


def test_the_vscode_extension_starts_the_adapter_that_it_declares(project):
    project.write({"vscode.js": VSCODE})
    manifest = json.loads((EDITORS / "vscode/package.json").read_text())
    main = EDITORS / "vscode" / manifest["main"]
    made = json_from("node", "-e", ACTIVATION, main, folder=project.root)

    (debugger,) = manifest["contributes"]["debuggers"]
    (setting,) = manifest["contributes"]["configuration"]["properties"]
    assert made["type"] == debugger["type"]
    assert made["adapters"] == [
        {"command": setting, "args": ["debug"], "options": {"cwd": "/my game"}},
        {"command": setting, "args": ["debug"], "options": {}},
    ]


def test_neovim_colours_a_script_and_may_be_set_up_twice(project):
    project.write({"check.lua": NEOVIM, "door.cplus": "thread void open() {}"})
    path = f"lua vim.opt.runtimepath:append([[{EDITORS / 'nvim'}]])"
    words = ["--clean", "--headless", "--cmd", path, "door.cplus", "+luafile check.lua", "+quit"]
    dap = json_from("nvim", *words, folder=project.root)

    assert dap["colour"] == "cplusModifier"
    assert dap["adapters"]["cirrate"]["command"] == "my cirrate"
    assert [each["type"] for each in dap["configurations"]["lua"]] == ["other"] + ["cirrate"] * 3
