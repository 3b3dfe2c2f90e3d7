"""The controls of a menu in their default look, by the pixels that they give."""

from harness import UNLIT, box_of, is_near, srgb

ACCENT = (0x2F, 0x7B, 0xE6)


def shade(percent):
    """The accent, moved towards white or black in the square root of its light."""
    roots = [((value / 255 + 0.055) / 1.055) ** 1.2 for value in ACCENT]
    goal = 1 if percent > 0 else 0
    return srgb(*((root + (goal - root) * abs(percent) / 100) ** 2 for root in roots))


FILL = shade(5)
CHECKED = ACCENT
SELECTED = shade(-15)

MENU = """<menu scaling="display">
  <column anchor="top_left" width="200">
    <slider value="0.5" height="40"/>
    <check_box value="true" height="40"/>
    <list id="rows" rows="100000" value="99999" row_height="20" height="70" autofocus="true"/>
  </column>
</menu>"""


def test_values_show_where_they_belong_and_mirror(release, project):
    project.write({
        "project.sjson": f'script = "main.lua" render_config = "{UNLIT}"',
        "main.lua": 'return { init = function() cir.menu.open("a.menu") end }',
        "a.menu": MENU,
    })

    def boxes(language):
        frame = release.draw("run", project.root, "--size", "200x150", "--frames", "10",
                             "--set", f"locale.language={language}")
        return [box_of(frame.picture, lambda color, wanted=wanted: is_near(color, wanted, 1))
                for wanted in (FILL, CHECKED, SELECTED)]

    fill, checked, selected = plain = boxes("en")

    # The track is filled from its start to the thumb, which is 18 wide and in the middle.
    assert fill[0] <= 11 and 86 <= fill[2] <= 92 and (fill[1], fill[3]) == (17, 23)
    assert checked == (7, 50, 27, 70)

    # The last row lies at the bottom of the list, beside the bar.
    assert selected == (5, 125, 184, 145)

    for (left, top, right, bottom), mirrored in zip(plain, boxes("pseudo_rtl")):
        assert mirrored == (200 - right, top, 200 - left, bottom)
