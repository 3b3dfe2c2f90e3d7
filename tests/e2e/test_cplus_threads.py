"""Waiting C+ threads through edits, saves and faults, as the programs show them."""

from harness import assert_error, files_in
from remote import serve

LAMP = files_in("cplus_threads.md")["lamp.cplus"]

GAME = {
    "project.sjson": 'level = "start.level"',
    "start.level": 'entities = [{ name = "clock" cplus = "clock.cplus" }]',
}


def clock(statement):
    return {"clock.cplus": f"""property int total;
        event thread void engine::init() {{
            for (int beat = 1;; beat++) {{
                yield();
                {statement}
            }}
        }}"""}


def save_edit(remote, project, files):
    """Waits until the game has taken it, which the listing's line shows."""
    [before] = remote("cplus.threads")
    project.write({name: "\n" * before["line"] + text for name, text in files.items()})
    remote.game.wait_until(lambda: remote("cplus.threads")[0]["line"] > before["line"], "the edit")


def total(remote):
    return remote("entity.get", remote("entity.find", "clock"), "cplus.total")


def test_a_thread_outlives_edits_good_and_broken_and_a_rewind_across_them(cirrate, project):
    project.write(GAME | clock("total += beat;"))
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:
        remote("engine.step", 3)
        assert total(remote) == 1 + 2 + 3

        project.write(clock("total += bet;"))
        remote.game.wait_for_error("clock.cplus", 5)
        remote("engine.step", 1)
        assert total(remote) == 10

        save_edit(remote, project, clock("total += 100 * beat;"))
        remote("engine.step", 2)
        assert total(remote) == 10 + 500 + 600

        remote("engine.rewind", 1)
        assert total(remote) == 510
        remote("engine.rewind", 5)
        remote("engine.step", 2)
        assert total(remote) == 100 + 200


def test_a_fault_pauses_the_game_until_it_is_mended_if_that_is_asked_for(cirrate, project):
    project.write(GAME | clock("total += 6 / (3 - beat);"))
    flags = ("run", project.root, "--no-render", "--paused")
    with serve(cirrate, *flags) as remote:
        assert remote("engine.step", 5) == 5
        assert (total(remote), remote("cplus.threads")) == (3 + 6, [])
        assert_error(remote.game.log(), "clock.cplus", 5, "division by zero")

    with serve(cirrate, *flags, "--set", "cplus.at_fault=pause") as remote:
        assert "division by zero" in remote.error("engine.step", 5)["message"]
        assert remote("time.tick") == 2

        save_edit(remote, project, clock("total += 100 * beat;"))
        assert remote("engine.step", 1) == 3
        assert total(remote) == 3 + 6 + 300


def test_a_save_outlives_an_edit_and_a_thread_that_cannot_is_announced(cirrate, project):
    script, first, second = project / "lamp.cplus", project / "first.save", project / "second.save"
    project.write({"lamp.cplus": LAMP})
    cirrate("script", script, "--frames", 70, "--save", first)

    edited = LAMP.replace("flashes++;", "print(++flashes);").replace("0.5", "0.25")
    project.write({"lamp.cplus": edited})
    done = cirrate("script", script, "--load", first, "--frames", 36, "--save", second)
    assert (done.stdout, done.stderr) == ("3\n4\n", "")

    differences = cirrate("diff", first, second, status=1).stdout
    assert "main[1].cplus.globals.flashes" in differences
    assert "main[1].cplus.threads[1].ticks_left" in differences

    project.write({"lamp.cplus": edited.replace("blink", "wink")})
    done = cirrate("script", script, "--load", first, "--frames", 16)
    assert done.stdout == "lost blink after 2\n3\n"
    assert 'lamp.cplus: warning: a thread of "blink" has ended' in done.stderr
