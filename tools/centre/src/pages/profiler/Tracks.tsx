import { useRef, useState } from "preact/hooks";
import { classes, useSize } from "../../look";
import { rulerMarks } from "../game/ruler";
import type { Frame, Scope } from "./capture";
import { keyOf, milliseconds, tracksOf } from "./figures";

interface TracksProps {
    frames: readonly Frame[];
    /** The key of the scopes that stand out. */
    chosen: string | undefined;
    onChoose: (key: string) => void;
}

const SCOPE_HEIGHT = 19;
const NAME_WIDTH = 72;
const MOST_ZOOM = 5000;

/** Narrower scopes are left out, which bounds the elements by the width and not by the frames. */
const LEAST_PIXELS = 0.7;

/** A name always has the same colour. */
function hueOf(name: string): number {
    return [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 360, 7);
}

function greatest(scopes: Scope[], measure: (scope: Scope) => number): number {
    return scopes.reduce((most, scope) => Math.max(most, measure(scope)), 0);
}

/** Each thread's scopes over time. The wheel zooms, and a drag pans. */
export function Tracks({ frames, chosen, onChoose }: TracksProps) {
    const box = useRef<HTMLDivElement>(null);
    const width = Math.max(useSize(box).width - NAME_WIDTH, 1);
    const [view, setView] = useState({ from: 0, share: 1 });

    const scopes = frames.flatMap((frame) => frame.scopes);
    const origin = frames[0]?.start ?? 0;
    const whole = greatest(scopes, ({ start, length }) => start + length - origin) * 1.01 || 1;
    const [low, span] = [view.from * whole, view.share * whole];
    const xOf = (time: number) => ((time - low) / span) * width;

    function look(from: number, share: number): void {
        setView({ from: Math.min(Math.max(from, 0), 1 - share), share });
    }

    function zoom(event: WheelEvent & { currentTarget: HTMLElement }): void {
        const x = event.clientX - event.currentTarget.getBoundingClientRect().left - NAME_WIDTH;
        if (x >= 0) {
            event.preventDefault();
            const share = Math.min(Math.max(view.share * 1.003 ** event.deltaY, 1 / MOST_ZOOM), 1);
            look(view.from + (x / width) * (view.share - share), share);
        }
    }

    function pan(event: PointerEvent): void {
        if (event.buttons !== 0) {
            look(view.from - (event.movementX / width) * view.share, view.share);
        }
    }

    function drawScope(scope: Scope, index: number) {
        const left = Math.max(xOf(scope.start - origin), 0);
        const right = Math.min(xOf(scope.start - origin + scope.length), width);
        const style = {
            left,
            width: right - left,
            top: scope.depth * SCOPE_HEIGHT,
            "--hue": hueOf(scope.name),
        };
        return (
            right - left >= LEAST_PIXELS && (
                <div
                    key={index}
                    class={classes("profiler-scope", keyOf(scope) === chosen && "chosen")}
                    style={style}
                    title={`${scope.name}\n${milliseconds(scope.length)} ms, of which ${milliseconds(scope.own)} its own`}
                    onClick={() => onChoose(keyOf(scope))}
                >
                    {right - left > 24 && scope.name}
                </div>
            )
        );
    }

    function drawTrack(track: string) {
        const own = scopes.filter((scope) => scope.track === track);
        const height = (greatest(own, ({ depth }) => depth) + 1) * SCOPE_HEIGHT;
        return (
            <div key={track} class="profiler-track">
                <span class="dim">{track}</span>
                <div style={{ height }}>{own.map(drawScope)}</div>
            </div>
        );
    }

    return (
        <div
            class="profiler-tracks fill"
            ref={box}
            style={{ "--name-width": `${NAME_WIDTH}px` }}
            onWheel={zoom}
            onPointerMove={pan}
            onDblClick={() => look(0, 1)}
        >
            <div class="profiler-ruler">
                {rulerMarks(low, low + span * 0.96, width / 90).map((time) => (
                    <span key={time} style={{ left: NAME_WIDTH + xOf(time) }}>
                        {time} ms
                    </span>
                ))}
            </div>
            {tracksOf(frames).map(drawTrack)}
        </div>
    );
}
