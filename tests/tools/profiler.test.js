// The profiler's sums, on times that are worked out by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importSources } from "./modules.js";

const { Capture, sharesOf, totalsOf, workOf } = await importSources(
    "pages/profiler/capture",
    "pages/profiler/figures",
);

test("scopes fall into frames, and stay within those that began before them", () => {
    const capture = new Capture();
    capture.add({
        frames: [[0, 7]],
        scopes: [
            ["tick", "main", 1, 4],
            ["lua", "main", 2, 1],
            ["wait for the GPU", "main", 5, 3],
        ],
    });
    assert.equal(capture.frames.length, 0);

    // The job runs on into the next frame, in which the game stands still.
    capture.add({
        frames: [
            [10, 8],
            [20, 8],
        ],
        scopes: [
            ["draw frame", "7f01", 9, 4],
            ["submit", "7f01", 11, 2],
            ["reloads", "main", 19, 0.5],
        ],
    });
    const [frame, ...others] = capture.frames;
    assert.deepEqual([frame.tick, frame.length, others], [8, 10, []]);
    assert.deepEqual(sharesOf(frame), { tick: 4, other: 0, join: 3, idle: 3, gpu: 0 });

    const own = Object.fromEntries(totalsOf([frame]).map(({ name, own }) => [name, own]));
    assert.deepEqual(own, { tick: 3, lua: 1, "wait for the GPU": 3, "draw frame": 2, submit: 2 });

    const [work] = workOf([frame]);
    const starts = Object.fromEntries(work.scopes.map(({ name, start }) => [name, start]));
    assert.deepEqual([work.length, starts], [8, { tick: 0, lua: 1, "draw frame": 4, submit: 6 }]);
});
