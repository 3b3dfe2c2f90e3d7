"""Agents and a map's doors."""

from map_play import hall, play, start
from mapping import box, entity

WALL = box((-8, -256, 0), (8, -64, 512)) + box((-8, 64, 0), (8, 256, 512))
GUARD = {"entities/guard.unit": "agent = { speed = 4 }"}


def divided(**keys) -> str:
    """Only one leaf of the door has the keys."""
    return hall(
        start(x=-448),
        entity("func_door", box((-4, -64, 0), (4, 0, 112)), angle=-1, wait=2),
        entity("func_door", box((-4, 0, 0), (4, 64, 112)), angle=-1, wait=2, **keys),
        entity("guard", origin=(-192, 0, 1), targetname="guard"),
        brushes=WALL,
        _navigation=1,
    )


def test_a_door_with_a_name_bars_the_way_unless_it_is_open(cirrate, project):
    log = play(cirrate, project, divided(targetname="gate"), """
        local function is_barred() return cir.nav.path({ -6, 0, 0 }, { 6, 0, 0 }).is_partial end
        cir.agent.go_to(find("guard"), { 6, 0, 0 })
        seconds(3)
        test.check(is_barred())
        test.between(find("guard"):position().x, -1, -0.3)

        cir.target.activate("gate")
        seconds(1.5)
        test.check(not is_barred())
        seconds(3)
        test.check(is_barred())
        test.near(find("guard"):position().x, 6, 0.5)""", files=GUARD)
    assert log == ""


def test_a_door_with_no_name_opens_for_an_agent(cirrate, project):
    log = play(cirrate, project, divided(tags="leaf"), """
        cir.agent.go_to(find("guard"), { 6, 0, 0 })
        test.step_until(function() return find("guard"):position().x > 0 end)
        test.check(slid(cir.entity.all_tagged("leaf")[1]).y > 1.2)""", files=GUARD)
    assert log == ""
