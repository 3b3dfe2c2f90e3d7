"""The reference pages in docs/ are what the engine's tables say today."""

import pytest
from harness import ROOT


@pytest.mark.parametrize(
    "page",
    "functions components render_config effects atlases distance_fields menus sounds"
    " variables".split(),
)
def test_a_reference_page_is_not_stale(cirrate, page):
    path = f"docs/reference/{page}.md"
    written = cirrate("reference", page).stdout
    assert (ROOT / path).read_text() == written, f"run: cirrate reference {page} > {path}"
    assert "(null)" not in written
