"""Runs every linter on the named files, or on the whole repository. `./dev lint` calls this.

Usage: lint.py [FILE...]
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# With build output, which is known by its name: test inputs whose every byte is part of the test.
SKIPPED = {ROOT / ".git", ROOT / "node_modules", ROOT / "tests" / "cases"}

NPM_PROGRAMS = "node_modules/.bin"

# How many steps the analyser follows from each function. Its own 225,000 triples the time.
STEPS_FOR_NAMED_FILES = 30_000
STEPS_FOR_EVERYTHING = 6_000

# Starting clang-tidy costs a sixth of what a C file does.
FILES_IN_A_BATCH = 8


def files_under(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path not in SKIPPED and not path.is_symlink() and path.name not in (".cirrate", "build"):
        for child in sorted(path.iterdir()):
            yield from files_under(child)


def is_shell_script(path: Path) -> bool:
    with path.open("rb") as file:
        first_line = file.readline(100)
    return first_line.startswith(b"#!") and first_line.rstrip().endswith(b"sh")


def commands_for(files: list[Path], steps: int) -> list[list[str]]:
    """The command lines that check `files`. They may run in any order, or at once."""

    def ending_in(*suffixes: str) -> list[str]:
        return [str(file.relative_to(ROOT)) for file in files if file.suffix in suffixes]

    c_files = ending_in(".c", ".cpp", ".h")
    python_files = ending_in(".py")
    typescript_files = ending_in(".ts", ".tsx")
    script_files = typescript_files + ending_in(".js")
    checks = [
        ([f"{NPM_PROGRAMS}/eslint", "--max-warnings=0"], script_files),
        ([f"{NPM_PROGRAMS}/prettier", "--check"], script_files + ending_in(".css")),
        (["clang-format", "--dry-run", "--Werror"], c_files),
        ([sys.executable, "scripts/check_layers.py"], c_files),
        (["shellcheck"], [str(file) for file in files if is_shell_script(file)]),
        (["luacheck", "--quiet", "--no-color"], ending_in(".lua")),
        ([sys.executable, "-m", "flake8"], python_files),
        (
            [sys.executable, "-m", "mypy", "--strict"],
            [file for file in python_files if not file.startswith("tests/")],
        ),
    ]
    commands = [command + chosen for command, chosen in checks if chosen]
    if typescript_files:
        commands.append([f"{NPM_PROGRAMS}/tsc", "--project", "tools/centre"])

    depth = ["-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={steps}"]
    tidy = ["clang-tidy", "--quiet", "-p", "build/lint"]
    tidy += [f"--extra-arg={word}" for word in depth]

    # The slow C++ goes first, so that it does not finish last and alone. The analyser knows
    # va_start only in the first file of a batch.
    variadic = [file for file in ending_in(".c") if b"va_list" in (ROOT / file).read_bytes()]
    commands += [[*tidy, file] for file in ending_in(".cpp") + variadic]
    sources = [file for file in ending_in(".c") if file not in variadic]
    for first in range(0, len(sources), FILES_IN_A_BATCH):
        commands.append([*tidy, *sources[first:][:FILES_IN_A_BATCH]])
    return commands


def passes(command: list[str]) -> bool:
    """Runs one check, and shows its output only if it fails."""
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    if done.returncode != 0:
        print(done.stdout, end="", flush=True)
    return done.returncode == 0


def main(arguments: list[str]) -> int:
    paths = [Path(argument).resolve() for argument in arguments] or [ROOT]
    for path in paths:
        if not path.exists() or not path.is_relative_to(ROOT):
            print(f'lint: "{path}" is not a file or folder of this repository', file=sys.stderr)
            return 2

    files = [file for path in paths for file in files_under(path)]
    commands = commands_for(files, STEPS_FOR_NAMED_FILES if arguments else STEPS_FOR_EVERYTHING)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed_count = list(pool.map(passes, commands)).count(False)

    print(f"lint: {len(commands) - failed_count} of {len(commands)} checks pass", file=sys.stderr)
    return 1 if failed_count else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
