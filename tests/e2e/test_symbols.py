"""What the built libraries define."""

import re
import subprocess
from collections import Counter

from harness import ROOT


def test_no_two_files_define_one_name():
    """The linker takes the first from a static library, and says nothing."""
    libraries = list((ROOT / "build" / "release").glob("libcirrate*.a"))
    command = ["nm", "--extern-only", "--defined-only", *libraries]
    symbols = subprocess.check_output(command, text=True)
    names = re.findall(r" [BDRT] (\w+)$", symbols, re.MULTILINE)
    assert len(libraries) == 3 and "cir_entity_create" in names
    assert [name for name, count in Counter(names).items() if count > 1] == []
