"""Writes the menus that the `menu` workload shows."""

from pathlib import Path

ROW_COUNT = 40
CELLS_IN_A_ROW = 6
BINDING_COUNT = 1000

STOCK_SCRIPT = f"""local stock = {{}}
for i = 1, {BINDING_COUNT} do
    stock[i] = {{ count = i }}
end
return {{ stock = stock }}
"""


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


def write_bound_menu(project: Path) -> None:
    """Has 1,000 labels, each bound to a value of its own in Lua."""
    labels = (f'<label text="{{script.stock[{i + 1}].count}}"/>' for i in range(BINDING_COUNT))
    lines = ['<menu script="bound.lua" font_size="12"><row wrap="true" gap="4">', *labels]
    (project / "bound.menu").write_text("\n".join(lines) + "\n</row></menu>\n")
    (project / "bound.lua").write_text(STOCK_SCRIPT)
