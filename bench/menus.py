"""Writes the menu that the `menu` workload shows."""

from pathlib import Path

ROW_COUNT = 40
CELLS_IN_A_ROW = 6


def cell(number: int) -> str:
    """Four widgets, of which one has a binding."""
    return (
        '<row grow="1" width="0" gap="4" align="center" background="#223" radius="3">'
        f'<label id="name{number}" text="Item {number}" grow="1"/>'
        '<progress width="50" value="{var.sound.volume}"/>'
        '<button text="Use" padding="0 4" border_width="0"/></row>'
    )


def write_large_menu(project: Path) -> None:
    """Has 1,000 widgets inside its root, all in view at 1280x720."""
    lines = ['<menu font_size="12" gap="2">']
    for row in range(ROW_COUNT):
        cells = (cell(row * CELLS_IN_A_ROW + column) for column in range(CELLS_IN_A_ROW))
        lines.append(f'<row gap="4">{"".join(cells)}</row>')
    lines.append("</menu>")
    (project / "large.menu").write_text("\n".join(lines) + "\n")
