"""Times the compile and load of 10,000 lines of C+, of the kind that a game has."""

import os
import resource
import shutil
import subprocess
import time
from pathlib import Path
from string import Template

from measure import Failure, Figures

LINE_COUNT = 10_000

START = """\
event void guards::lost(entity who, string title) { }

void main()
{
    int goal;
    choose_goal_0(vector(4, 0, 1), goal);
    print(goal);
}
"""

GLOBALS = Template(
    """\
property float speed_$n = $n.5;
int health_$n = 100;
int mood_$n;
vector route_$n[4] = {vector(0, 0, $n), vector(4, 0, 0), vector(4, 0, 4)};
string title_$n = "guard $n";
"""
)

# Each is a function's heading and its body, which also serves as a block of one huge function.
FUNCTIONS = [
    (
        "void choose_goal_$n(vector from, int &goal)",
        """\
    // The nearest point that is not underfoot.
    float best = 1000000.0;
    for (int i = 0; i < 4; i++) {
        vector offset = route_$n[i] - from;
        float distance = length(offset);
        if (distance > 0.5 && distance < best) {
            best = distance;
            goal = i;
        }
    }
""",
    ),
    (
        "thread void patrol_$n(vector from, int goal)",
        """\
    while (health_$n > 0 && length(route_$n[goal] - from) > 0.1) {
        vector heading = normalize(route_$n[goal] - from);
        from += heading * min(speed_$n * tick_seconds(), 1.0);
        self.set_position(from);
        self.set_rotation(vector(0, atan2(heading.x, heading.z) * 57.29578, 0));
        yield();
    }
    wait(0.5 + (goal + $n) % 3);
""",
    ),
    (
        "event thread void guard_$n::hurt(entity by, int amount)",
        """\
    health_$n -= max(amount - $n % 7, 1);
    switch (mood_$n) {
    case 0:
        print(title_$n + " was woken by", by.name());
        mood_$n = health_$n < 30 ? 2 : 1;
        break;
    case 1:
        speed_$n *= 1.25;
        start patrol_$n(self.position(), amount & 3);
        break;
    default:
        choose_goal_$n(by.position(), amount);
        patrol_$n(self.position(), amount);
    }
    if (health_$n <= 0) {
        guards::lost(self, title_$n);
    } else if (by != self && !(amount >> 4)) {
        health_$n++;
    }
""",
    ),
]


def guard(number: int) -> str:
    functions = (f"\n{heading}\n{{\n{body}}}\n" for heading, body in FUNCTIONS)
    return GLOBALS.substitute(n=number) + Template("".join(functions)).substitute(n=number)


def many_functions() -> str:
    text = START
    count = -(-LINE_COUNT // guard(0).count("\n"))
    return text + "".join(guard(number) for number in range(count))


def one_function() -> str:
    blocks = "".join(f"{{\n{body}}}\n" for _, body in FUNCTIONS)
    text = START + guard(0)
    text += "thread void everything(vector from, int goal, entity by, int amount)\n{\n"
    count = -(-LINE_COUNT // blocks.count("\n"))
    return text + Template(blocks).substitute(n=0) * count + "}\n"


def children_cpu_milliseconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1e3


def time_script(cirrate: Path, scratch: Path, text: str) -> Figures:
    """Runs it with an empty cache."""
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    script = scratch / "guards.cplus"
    script.write_text(text)
    environment = os.environ | {"XDG_CACHE_HOME": str(scratch / "cache")}

    cpu = children_cpu_milliseconds()
    began = time.monotonic()
    run = subprocess.run(
        [cirrate, "script", script], capture_output=True, text=True, env=environment
    )
    wall = (time.monotonic() - began) * 1e3

    if run.returncode != 0 or run.stdout != "1\n":
        raise Failure(f"the script did not print 1:\n{run.stdout}{run.stderr[:2000]}")
    return {"wall": wall, "cpu": children_cpu_milliseconds() - cpu}


def measure_compiles(cirrate: Path, scratch: Path, run_count: int) -> dict[str, list[Figures]]:
    """What each script adds to a run of one line. The first round only warms the machine."""
    scripts = {"many_functions": many_functions(), "one_function": one_function()}
    samples: dict[str, list[Figures]] = {name: [] for name in scripts}

    for _ in range(1 + run_count):
        for name, text in scripts.items():
            empty = time_script(cirrate, scratch, "void main() { print(1); }\n")
            whole = time_script(cirrate, scratch, text)
            samples[name].append(
                {
                    "value": whole["wall"] - empty["wall"],
                    "cpu_ms": whole["cpu"] - empty["cpu"],
                    "whole_ms": whole["wall"],
                    "lines": text.count("\n"),
                }
            )
    return {name: figures[1:] for name, figures in samples.items()}
