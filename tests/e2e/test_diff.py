"""`cirrate diff` speaks of what a game's maker knows, and keeps bookkeeping out of the way."""

LEVEL = 'entities = [{ name = "crate" tags = ["wooden"] } { name = "lid" } { name = "nail" }]'


def save(cirrate, project, name, init):
    script = f"""return {{ init = function()
        local find = cir.entity.find
        local crate, lid, nail = find("crate"), find("lid"), find("nail")
        {init}
    end }}"""
    project.write(
        {"project.sjson": 'level = "a.level" script = "a.lua"', "a.level": LEVEL, "a.lua": script}
    )
    cirrate.simulate("run", project.root, "--save", name)


def differences(cirrate):
    return cirrate("diff", "a.save", "b.save", status=1).stdout.splitlines()


def test_tags_and_parents_go_by_name_even_after_a_load(cirrate, project):
    save(cirrate, project, "a.save", "")
    edits = 'crate:remove_tag("wooden") lid:add_tag("heavy") nail:set_parent(crate)'
    save(cirrate, project, "b.save", edits + " cir.entity.create():destroy()")

    # This process knows the tag's text only from the save.
    project.write({"a.lua": "return {}"})
    cirrate.simulate("run", project.root, "--load", "b.save", "--save", "b.save", frames=0)
    assert sorted(differences(cirrate)) == [
        "crate[1].tags.wooden: true -> (absent)",
        "lid[2].tags.heavy: (absent) -> true",
        "nail[3].parent: (absent) -> crate[1]",
    ]


def test_bookkeeping_is_shown_when_nothing_else_differs(cirrate, project):
    save(cirrate, project, "a.save", 'lid:add_tag("a") nail:add_tag("a")')
    save(cirrate, project, "b.save", 'nail:add_tag("a") lid:add_tag("a")')
    (line,) = differences(cirrate)
    assert line.startswith("internal.order_of_tags: ")
