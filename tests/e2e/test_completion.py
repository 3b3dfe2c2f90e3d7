"""The manual page and the shells' completion say what `--help` says."""

import os
import re
import subprocess

import pytest

BASH = """source "$1"; shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_cirrate
printf '%s\\n' "${COMPREPLY[@]}"
"""

FISH = "source $argv[1]; complete --do-complete (string join -- ' ' $argv[2..]) | cut -f1"

# zsh completes only at a terminal, so one is typed at, and what its functions offer is printed.
ZSH = r"""
cat >.zshrc <<'END'
fpath=($PWD $fpath)
autoload -U compinit && compinit -u -D
compadd() {
    local -a found
    if ((${@[(I)-[ADO]]})); then builtin compadd "$@"; return; fi
    builtin compadd -O found "$@"
    print -l -- $found >>offered
    builtin compadd "$@"
}
offer() { _main_complete; compstate[list]= compstate[insert]= }
zle -C offer complete-word offer
bindkey -e '^I' offer
zle-line-init() print ready
zle -N zle-line-init
END
shift
zmodload zsh/zpty
zpty shell ZDOTDIR=. zsh -d -i
zpty -r shell line '*ready*'
zpty -w shell "$*"$'\t\C-uexit'
zpty -r shell >/dev/null
cat offered && rm offered
"""


@pytest.fixture
def flags(release):
    """Each command's, from its help."""
    listing = release("--help").stdout.partition("Flags:")[0]
    return {
        name: set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", release(name, "--help").stdout
                             .rpartition("\nFlags:")[2], re.MULTILINE))
        for name in re.findall(r"^  ([a-z-]+)", listing, re.MULTILINE)
    }


@pytest.mark.parametrize(
    "shell, command",
    [
        ("bash", ["bash", "-c", BASH, "bash"]),
        pytest.param("fish", ["fish", "--no-config", "-c", FISH, "--"], marks=pytest.mark.long),
        pytest.param("zsh", ["zsh", "-f", "-c", ZSH, "zsh"], marks=pytest.mark.long),
    ],
    ids=["bash", "fish", "zsh"],
)
def test_a_shell_offers_each_command_and_its_own_flags(shell, command, flags, release, tmp_path):
    script = tmp_path / "_cirrate"
    script.write_text(release("reference", shell).stdout)

    def offered(*words):
        environment = os.environ | {"HOME": str(tmp_path), "TERM": "xterm"}
        line = [*command, script, "cirrate", *words]
        output = subprocess.check_output(line, cwd=tmp_path, env=environment, text=True, timeout=60)
        return set(output.split())

    assert offered("") - {"--help", "--version"} == set(flags)
    assert offered("run", "game", "--headl") == {"--headless"}
    for name, expected in flags.items():
        assert offered(name, "--") == expected


@pytest.mark.long
def test_the_manual_page_has_every_flag_under_its_command(flags, release, tmp_path):
    (tmp_path / "cirrate.1").write_text(release("reference", "man").stdout)
    command = ["man", "--warnings", "--local-file", tmp_path / "cirrate.1"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stderr == ""

    _, *parts = re.split(r"^   cirrate ([a-z-]+)", done.stdout, flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2]))
    assert list(sections) == list(flags)
    for name, text in sections.items():
        assert flags[name] - {"--help"} <= set(re.findall(r"--[\w-]+", text))
