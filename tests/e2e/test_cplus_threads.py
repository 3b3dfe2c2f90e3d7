"""Waiting C+ threads through edits, saves and faults, as the programs show them."""

import pytest
from harness import ROOT, assert_error, files_in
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


def test_a_thread_on_old_code_is_marked_and_warned_of_when_saving(cirrate, project):
    project.write(GAME | clock("total += beat;"))
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as remote:

        def is_on_old_code():
            return remote("cplus.threads")[0]["is_on_old_code"]

        remote("engine.step", 1)
        assert not is_on_old_code()

        renamed = clock("total += beat;")["clock.cplus"].replace("beat", "count")
        project.write({"clock.cplus": renamed})
        remote.game.wait_until(is_on_old_code, "the edit")
        remote("engine.step", 1)
        assert "warning" not in remote.game.log()

        remote("engine.save", "old.save")
        assert 'warning: a thread of "engine::init" is saved while on old code' in remote.game.log()


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("wait(1);", "wait(1);", 7),
        ("wait(1);", "", 1),
        ("start fail(); wait(1);", "start fail(); wait(1);", 1),
    ],
)
def test_a_loaded_script_fails_if_main_is_lost_or_an_error_came_before(
    cirrate, project, first, second, status
):
    def write(body):
        fail = "int zero; thread void fail() { zero = 1 / zero; }"
        project.write({"a.cplus": f"{fail} thread int main() {{ {body} return 7; }}"})

    script, save = project / "a.cplus", project / "a.save"
    write(first)
    cirrate("script", script, "--frames", 5, "--save", save, status=int("fail" in first))
    write(second)
    cirrate("script", script, "--load", save, status=status)


def test_a_save_of_the_first_format_goes_on_as_the_whole_run_does(cirrate):
    """The file is of that script after 20 ticks. Never write it anew: players keep theirs too."""
    script = ROOT / "tests" / "fixtures" / "format1.cplus"
    done = cirrate("script", script, "--load", script.with_name("format1_cplus.save"), status=7)
    assert (done.stdout, done.stderr) == ("beat 3\nmain 103 walked 1 2 3 0.5 9\n", "")
