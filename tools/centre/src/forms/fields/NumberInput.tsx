// A number: drag it sideways, or click and type. Shift makes a drag or an arrow ten times coarser,
// and Alt ten times finer.

import { useRef } from "preact/hooks";
import "../forms.css";
import { type Limits, barSpan, checkNumber, clamp, readNumber } from "../numbers";
import { roundTo, showNumber, stepFor } from "../numbers";
import { followPress } from "./drag";
import { useTyping } from "./typing";

export interface NumberInputProps extends Limits {
    /** Undefined shows the placeholder. */
    value: number | undefined;
    /** All the changes of one drag give the same `gesture`. */
    onChange: (value: number, gesture?: object) => void;
    label?: string | undefined;
    placeholder?: string | undefined;
    /** Short texts before and after it, such as an axis and a unit. */
    prefix?: string | undefined;
    suffix?: string | undefined;
    step?: number | undefined;
}

const DRAG_THRESHOLD = 3;

export function NumberInput(props: NumberInputProps) {
    const { value, min, max, whole, prefix, suffix } = props;
    const latest = useRef(props);
    latest.current = props;

    const { element, typed, type, inputProps } = useTyping({
        text: value === undefined ? "" : showNumber(value),
        check: (text) => checkNumber(text, props),
        commit: (text) => {
            props.onChange(readNumber(text));
        },
    });

    function scaled(step: number, event: MouseEvent | KeyboardEvent): number {
        const result = step * (event.shiftKey ? 10 : 1) * (event.altKey ? 0.1 : 1);
        return whole ? Math.max(result, 1) : result;
    }

    function onPointerDown(press: PointerEvent): void {
        if (press.button !== 0 || document.activeElement === element.current) {
            return;
        }

        // Keeping the focus away leaves the shortcuts working after a drag.
        press.preventDefault();
        if (document.activeElement instanceof HTMLInputElement) {
            document.activeElement.blur();
        }

        const baseStep = props.step ?? stepFor(value ?? 0, props);
        let exact = value ?? 0;
        let lastX: number | undefined;
        followPress(press, {
            onMove(event, gesture) {
                if (
                    lastX === undefined &&
                    Math.abs(event.clientX - press.clientX) < DRAG_THRESHOLD
                ) {
                    return;
                }
                const step = scaled(baseStep, event);
                const pixels = event.clientX - (lastX ?? press.clientX);
                exact = clamp(exact + pixels * step * (whole ? 0.2 : 1), min, max);
                lastX = event.clientX;
                latest.current.onChange(clamp(roundTo(exact, step), min, max), gesture);
            },
            onEnd() {
                if (lastX === undefined) {
                    element.current?.focus();
                    element.current?.select();
                }
            },
        });
    }

    function onKeyDown(event: KeyboardEvent): void {
        if (event.key !== "ArrowUp" && event.key !== "ArrowDown") {
            inputProps.onKeyDown(event);
            return;
        }

        event.preventDefault();
        const typedNumber = readNumber(typed ?? "");
        const from = Number.isFinite(typedNumber) ? typedNumber : (value ?? 0);
        const step = scaled(props.step ?? stepFor(from, props), event);
        const next = roundTo(from + (event.key === "ArrowUp" ? step : -step), step);
        type(undefined);
        props.onChange(clamp(next, min, max), element);
    }

    const span = barSpan(props);
    const share =
        span && value !== undefined ? clamp((value - (min ?? 0)) / span, 0, 1) : undefined;
    return (
        <span class="field-box field-number" onPointerDown={onPointerDown}>
            {share !== undefined && (
                <span class="field-bar" style={{ scale: `${String(share)} 1` }} />
            )}
            {prefix && (
                <span class="field-prefix" data-axis={prefix}>
                    {prefix}
                </span>
            )}
            <input
                {...inputProps}
                inputMode="decimal"
                aria-label={props.label}
                placeholder={props.placeholder}
                onKeyDown={onKeyDown}
            />
            {suffix && <span class="field-suffix">{suffix}</span>}
        </span>
    );
}
