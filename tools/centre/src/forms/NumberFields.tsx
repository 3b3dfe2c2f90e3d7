// The fields that are made of numbers: one, a vector, a range, a colour.

import { type Value, isNumbers } from "../sjson/value";
import { type FieldProps, titleOf } from "./Row";
import { ColorInput } from "./fields/ColorInput";
import { NumberInput } from "./fields/NumberInput";
import type { Limits } from "./numbers";
import { isMixed, shownValues } from "./slot";
import { type Field, blankValue, countOf, hintOf } from "./types";

const AXES = ["X", "Y", "Z", "W"];
const TURNS = ["Pitch", "Yaw", "Roll"];
const ENDS = ["From", "To"];

function limitsOf({ type, min, max }: Field): Limits {
    if (type.kind === "int" || type.kind === "uint") {
        const [least, most] = type.kind === "int" ? [-(2 ** 31), 2 ** 31 - 1] : [0, 2 ** 32 - 1];
        return {
            min: Math.max(min ?? least, least),
            max: Math.min(max ?? most, most),
            whole: true,
        };
    }
    return { min, max };
}

export function NumberField({ field, slot }: FieldProps) {
    const values = shownValues(slot);
    const [first] = values;
    const isAngle = hintOf(field) === "angle";
    return (
        <NumberInput
            {...limitsOf(field)}
            label={titleOf(field)}
            value={typeof first === "number" && !isMixed(values) ? first : undefined}
            placeholder={isMixed(values) ? "Mixed" : "Not set"}
            suffix={isAngle ? "°" : undefined}
            step={isAngle ? 1 : undefined}
            onChange={(number, gesture) => {
                slot.update(() => number, gesture);
            }}
        />
    );
}

/** One number may stand for all of them. */
function numbersOf(field: Field, value: Value | undefined): readonly number[] {
    const given = value ?? blankValue(field);
    if (typeof given === "number") {
        return Array<number>(countOf(field.type)).fill(given);
    }
    return isNumbers(given) ? given : [];
}

/** The ends of a range push each other along, and a range with no width is one number. */
function rangeWith(range: readonly number[], at: number, number: number): Value {
    const low = at === 0 ? number : Math.min(range[0] ?? number, number);
    const high = at === 1 ? number : Math.max(range[1] ?? number, number);
    return low === high ? low : [low, high];
}

export function VectorField({ field, slot }: FieldProps) {
    const isRange = hintOf(field) === "range";
    const isRotation = field.type.kind === "rotation";
    const names = isRange ? ENDS : isRotation ? TURNS : AXES;
    const count = isRange ? 2 : countOf(field.type);
    const vectors = shownValues(slot).map((value) => numbersOf(field, value));

    function change(at: number, number: number, gesture?: object): void {
        slot.update((old) => {
            const numbers = numbersOf(field, old ?? slot.fallback);
            return isRange
                ? rangeWith(numbers, at, number)
                : numbers.map((other, index) => (index === at ? number : other));
        }, gesture);
    }

    const inputs = Array.from({ length: count }, (_, at) => {
        const numbers = vectors.map((vector) => vector[at]);
        const name = count <= names.length ? names[at] : undefined;
        return (
            <NumberInput
                {...limitsOf(field)}
                key={at}
                label={`${titleOf(field)} ${name ?? String(at + 1)}`}
                prefix={isRotation ? AXES[at] : name}
                value={isMixed(numbers) ? undefined : numbers[0]}
                placeholder="Mixed"
                step={isRotation || hintOf(field) === "angle" ? 1 : undefined}
                onChange={(number, gesture) => {
                    change(at, number, gesture);
                }}
            />
        );
    });
    return <span class={count > 4 ? "field-matrix" : "field-group"}>{inputs}</span>;
}

export function ColorField({ field, slot }: FieldProps) {
    const values = shownValues(slot);
    const hasAlpha = countOf(field.type) === 4;
    return (
        <ColorInput
            label={titleOf(field)}
            value={isMixed(values) ? undefined : numbersOf(field, values[0])}
            hasAlpha={hasAlpha}
            max={field.max}
            onChange={(color, gesture) => {
                slot.update(() => color, gesture);
            }}
        />
    );
}
