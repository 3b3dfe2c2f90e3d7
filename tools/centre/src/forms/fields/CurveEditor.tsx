// Keys of [time value], joined by straight lines. Drag a key, or double-click to add one.

import { useRef, useState } from "preact/hooks";
import { type CurveKey, timeOf } from "../keys";
import { clamp, roundTo, showNumber } from "../numbers";
import { KeyControls, type KeysProps, useKeys } from "./KeyControls";
import { NumberInput } from "./NumberInput";
import { followPress, shareWithin } from "./drag";

export interface CurveEditorProps extends KeysProps {
    max?: number | undefined;
}

function valueOf(key: CurveKey | undefined): number {
    return key?.[1] ?? 0;
}

/** A round number with some room above every key. */
function ceilingOf(keys: readonly CurveKey[]): number {
    const highest = (Math.max(0, ...keys.map(valueOf)) || 1) * 1.1;
    const power = 10 ** Math.floor(Math.log10(highest));
    return ([1.5, 2, 3, 5].find((factor) => factor * power >= highest) ?? 10) * power;
}

export function CurveEditor(props: CurveEditorProps) {
    const editing = useKeys(props);
    const { keys, index, chosen } = editing;
    const plot = useRef<HTMLDivElement>(null);

    // The scale holds still during a drag, or the key would run from the pointer.
    const [heldCeiling, holdCeiling] = useState<number | undefined>(undefined);
    const ceiling = heldCeiling ?? ceilingOf(keys);
    const heightOf = (key: CurveKey | undefined) => 100 - 100 * clamp(valueOf(key) / ceiling, 0, 1);

    function keyAt(event: MouseEvent): CurveKey {
        const { x, y } = plot.current ? shareWithin(plot.current, event) : { x: 0, y: 0 };
        const value = roundTo((1 - y) * ceiling, ceiling / 100);
        return [roundTo(clamp(x, 0, 1), 0.01), clamp(value, 0, props.max)];
    }

    function grab(press: PointerEvent, at: number): void {
        editing.choose(at);
        holdCeiling(ceiling);
        followPress(press, {
            onMove(event, gesture) {
                editing.change(at, keyAt(event), gesture);
            },
            onEnd() {
                holdCeiling(undefined);
            },
        });
    }

    const points = [
        [0, heightOf(keys[0])],
        ...keys.map((key) => [timeOf(key) * 100, heightOf(key)]),
        [100, heightOf(keys.at(-1))],
    ].join(" ");

    return (
        <div class="key-editor">
            <div
                class="curve-frame"
                tabIndex={0}
                role="group"
                aria-label={props.label ?? "Curve"}
                onKeyDown={editing.onKeyDown}
                onDblClick={(event) => {
                    editing.add(keyAt(event));
                }}
            >
                <div class="curve-plot" ref={plot}>
                    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                        <path class="curve-grid" d="M0 0H100M0 50H100M25 0V100M50 0V100M75 0V100" />
                        <polygon class="curve-area" points={`0,100 ${points} 100,100`} />
                        <polyline class="curve-line" points={points} />
                    </svg>
                    <span class="curve-scale">{showNumber(ceiling)}</span>
                    {keys.map((key, at) => (
                        <span
                            key={at}
                            class="curve-key"
                            aria-current={at === index}
                            style={{
                                left: `${String(timeOf(key) * 100)}%`,
                                top: `${String(heightOf(key))}%`,
                            }}
                            onPointerDown={(press) => {
                                grab(press, at);
                            }}
                            onDblClick={(event) => {
                                event.stopPropagation();
                            }}
                        />
                    ))}
                </div>
            </div>
            <KeyControls editing={editing} first={[0, 1]}>
                {chosen && (
                    <NumberInput
                        label="Key value"
                        prefix="Value"
                        value={valueOf(chosen)}
                        min={0}
                        max={props.max}
                        onChange={(value, gesture) => {
                            editing.change(index, [timeOf(chosen), value], gesture);
                        }}
                    />
                )}
            </KeyControls>
        </div>
    );
}
