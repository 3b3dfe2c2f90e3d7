"""`--trace` writes a Chrome trace of the engine's scopes and the game's."""

import json

from harness import UNLIT
from remote import serve

GAME = {
    "project.sjson": f'level = "start.level" script = "main.lua" render_config = "{UNLIT}"',
    "start.level": """entities = [
        { position = [0 0 3] camera = {} } { mesh = { model = "core/models/cube" } }
    ]""",
    "main.lua": """return { update = function()
        cir.profiler.end_scope()
        cir.profiler.begin_scope('the "outer"')
        cir.profiler.begin_scope(("é"):rep(40))
        cir.profiler.end_scope()
        cir.profiler.end_scope()
        cir.profiler.begin_scope("left open")
    end }""",
}


def named(events, name):
    return [event for event in events if event["name"] == name]


def encloses(outer, inner):
    return outer["ts"] <= inner["ts"] and inner["ts"] + inner["dur"] <= outer["ts"] + outer["dur"]


def test_a_trace_nests_each_ticks_scopes_and_changes_nothing(cirrate, project):
    project.write(GAME)
    traced = cirrate.simulate("run", project.root, "--trace", project / "trace.json", frames=5)
    plain = cirrate.simulate("run", project.root, frames=5)
    assert traced.stats["state_hash"] == plain.stats["state_hash"]
    assert traced.stats["heap_allocations"] == plain.stats["heap_allocations"]

    events = json.loads((project / "trace.json").read_text(encoding="utf-8"))["traceEvents"]
    # 63 bytes hold 31 whole characters of two bytes.
    levels = [named(events, name) for name in ("tick", 'the "outer"', "é" * 31)]
    assert [len(level) for level in levels] == [5, 5, 5]
    for tick, outer, inner in zip(*levels):
        assert encloses(tick, outer) and encloses(outer, inner)
    assert [event["ph"] for event in named(events, "left open")] == ["i"] * 5


def test_a_trace_shows_jobs_and_the_devices_passes(cirrate, project):
    project.write(GAME)
    trace = project / "trace.json"
    frame = cirrate.draw("run", project.root, "--size", "16x16", "--trace", trace, frames=6)

    events = json.loads(trace.read_text(encoding="utf-8"))["traceEvents"]
    for name in ("reloads", "extract", "cull", "record"):
        assert len(named(events, name)) >= 6, name
    tracks = {event["args"]["name"]: event["tid"] for event in named(events, "thread_name")}
    on_gpu = {event["name"] for event in events if event.get("tid") == tracks["GPU"]}
    assert on_gpu == {"thread_name"} | {timing["name"] for timing in frame.stats["passes"]}


def test_a_trace_that_cannot_be_written_fails_the_run(cirrate, project):
    project.write(GAME)
    run = cirrate.simulate("run", project.root, "--trace", "no such/trace.json", status=1)
    assert "no such/trace.json" in run.log


def test_a_trace_may_cover_one_stretch_of_a_run(cirrate, project, tmp_path):
    project.write(GAME)
    with serve(cirrate, "run", project.root, "--no-render", "--paused") as call:
        call("engine.step", 5)
        call("profiler.start")
        call("engine.step", 3)
        call("profiler.stop", str(tmp_path / "trace.json"))

    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert len(named(events, "tick")) == len(named(events, "game.update")) == 3
