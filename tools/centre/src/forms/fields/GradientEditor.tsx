// Keys of [time red green blue alpha]. Drag a key along the bar, or double-click to add one.

import { useRef } from "preact/hooks";
import { toCss } from "../colors";
import { type CurveKey, sampleKeys, timeOf } from "../keys";
import { clamp, roundTo } from "../numbers";
import { ColorInput } from "./ColorInput";
import { KeyControls, type KeysProps, useKeys } from "./KeyControls";
import { followPress, shareWithin } from "./drag";

const SAMPLES = 32;

/** The engine blends linear colours, and CSS would not, so the bar is sampled. */
function cssGradient(keys: readonly CurveKey[]): string {
    const even = Array.from({ length: SAMPLES + 1 }, (_, at) => at / SAMPLES);
    const times = [...even, ...keys.map(timeOf)].sort((left, right) => left - right);
    const stops = times.map((time) => `${toCss(sampleKeys(keys, time))} ${String(time * 100)}%`);
    return `linear-gradient(to right, ${stops.join(", ")})`;
}

export function GradientEditor(props: KeysProps) {
    const editing = useKeys(props);
    const { keys, index, chosen } = editing;
    const bar = useRef<HTMLDivElement>(null);

    function timeAt(event: MouseEvent): number {
        return bar.current ? roundTo(clamp(shareWithin(bar.current, event).x, 0, 1), 0.01) : 0;
    }

    function addAt(event: MouseEvent): void {
        const time = timeAt(event);
        const color = keys.length > 0 ? sampleKeys(keys, time) : [1, 1, 1, 1];
        editing.add([time, ...color.map((channel) => roundTo(channel, 0.001))]);
    }

    function grab(press: PointerEvent, at: number, key: CurveKey): void {
        editing.choose(at);
        followPress(press, {
            onMove(event, gesture) {
                editing.change(at, [timeAt(event), ...key.slice(1)], gesture);
            },
        });
    }

    return (
        <div class="key-editor">
            <div
                ref={bar}
                class="gradient-bar"
                tabIndex={0}
                role="group"
                aria-label={props.label ?? "Gradient"}
                style={{ "--gradient": cssGradient(keys) }}
                onKeyDown={editing.onKeyDown}
                onDblClick={addAt}
            >
                {keys.map((key, at) => (
                    <span
                        key={at}
                        class="gradient-key"
                        aria-current={at === index}
                        style={{
                            left: `${String(timeOf(key) * 100)}%`,
                            background: toCss(key.slice(1, 4)),
                        }}
                        onPointerDown={(press) => {
                            grab(press, at, key);
                        }}
                        onDblClick={(event) => {
                            event.stopPropagation();
                        }}
                    />
                ))}
            </div>
            <KeyControls editing={editing} first={[0, 1, 1, 1, 1]}>
                {chosen && (
                    <ColorInput
                        hasAlpha
                        label="Key color"
                        value={chosen.slice(1)}
                        onChange={(color, gesture) => {
                            editing.change(index, [timeOf(chosen), ...color], gesture);
                        }}
                    />
                )}
            </KeyControls>
        </div>
    );
}
