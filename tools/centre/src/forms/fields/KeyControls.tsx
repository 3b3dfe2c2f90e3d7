// What the curve and the gradient editors share: a chosen key, its time, and adding and removing.

import { Minus, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { RowButton } from "../Row";
import { type CurveKey, keyInWidestGap, timeLimits, timeOf, withKey, withNewKey } from "../keys";
import { NumberInput } from "./NumberInput";

export interface KeysProps {
    value: readonly CurveKey[];
    onChange: (keys: readonly CurveKey[], gesture?: object) => void;
    label?: string | undefined;
}

export function useKeys({ value: keys, onChange }: KeysProps) {
    const [wanted, choose] = useState(0);
    const index = Math.min(wanted, keys.length - 1);

    function add(key: CurveKey): void {
        const [next, at] = withNewKey(keys, key);
        choose(at);
        onChange(next);
    }

    function change(at: number, key: CurveKey, gesture?: object): void {
        onChange(withKey(keys, at, key), gesture);
    }

    function remove(at: number): void {
        if (keys.length > 1) {
            onChange(keys.filter((_, other) => other !== at));
        }
    }

    function onKeyDown(event: KeyboardEvent): void {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (step) {
            choose((index + step + keys.length) % keys.length);
        } else if (event.key === "Delete" || event.key === "Backspace") {
            remove(index);
        } else {
            return;
        }
        event.stopPropagation();
    }

    return { keys, index, chosen: keys[index], choose, add, change, remove, onKeyDown };
}

interface KeyControlsProps {
    editing: ReturnType<typeof useKeys>;
    /** The key to start from when there is none. */
    first: CurveKey;
    /** The field for the chosen key's value. */
    children: ComponentChildren;
}

export function KeyControls({ editing, first, children }: KeyControlsProps) {
    const { keys, index, chosen } = editing;
    return (
        <div class="field-group key-controls">
            {chosen && (
                <NumberInput
                    label="Key time"
                    prefix="Time"
                    value={timeOf(chosen)}
                    step={0.01}
                    {...timeLimits(keys, index)}
                    onChange={(time, gesture) => {
                        editing.change(index, [time, ...chosen.slice(1)], gesture);
                    }}
                />
            )}
            {children}
            <RowButton
                icon={Plus}
                label="Add a key (or double-click)"
                onClick={() => {
                    editing.add(chosen ? keyInWidestGap(keys) : first);
                }}
            />
            <RowButton
                icon={Minus}
                label="Remove the key (Delete)"
                disabled={keys.length <= 1}
                onClick={() => {
                    editing.remove(index);
                }}
            />
        </div>
    );
}
