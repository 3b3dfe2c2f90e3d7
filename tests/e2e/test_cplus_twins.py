"""gcc, the interpreter and native code print the same for random programs."""

import subprocess
from pathlib import Path

import pytest
from harness import long_only
from twin_programs import programs

# Ints wrap, `0.1` is a float, and each float operation rounds once, as in C+.
GCC = ["gcc", "-w", "-fwrapv", "-fsingle-precision-constant", "-ffp-contract=off"]
PRELUDE = Path(__file__).with_name("twin_prelude.h")


def printed_by_gcc(source, language):
    program = source.with_suffix("")
    subprocess.run(
        [*GCC, "-include", PRELUDE, "-x", language, source, "-o", program, "-lm"], check=True
    )
    return subprocess.run([program], check=True, capture_output=True, text=True).stdout


def by_seed(output):
    return {part.split()[0]: part.splitlines()[1:] for part in output.split("seed ")[1:]}


@pytest.mark.parametrize("batch", [0, *long_only(*range(1, 25))])
@pytest.mark.parametrize("language", ["c", "c++"])
def test_gcc_and_both_back_ends_agree(release, tmp_path, language, batch):
    seeds = range(batch * 20, batch * 20 + (20 if batch else 6))
    source = tmp_path / "twins.cplus"
    source.write_text(programs(seeds, is_wide=language == "c++"))

    expected = by_seed(printed_by_gcc(source, language))
    assert list(expected) == [str(seed) for seed in seeds]
    assert sum(map(len, expected.values())) > 20 * len(seeds), "these programs show too little"
    assert by_seed(release("script", source).stdout) == expected
    assert by_seed(release("script", source, "--native").stdout) == expected
