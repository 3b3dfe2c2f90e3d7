// Reading, checking and stepping the numbers of a form.

export interface Limits {
    readonly min?: number | undefined;
    readonly max?: number | undefined;
    readonly whole?: boolean | undefined;
}

const LARGEST_FLOAT = 3.4e38;
const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

/** Without the noise that a trip through 32 bits leaves. */
export function showNumber(number: number): string {
    return String(Number.isInteger(number) ? number : Number(number.toPrecision(7)));
}

export function readNumber(text: string): number {
    const plain = text.trim().replace("\u2212", "-");
    return NUMBER.test(plain) ? Number(plain) : NaN;
}

/** Says what is wrong with a typed number, if anything is. */
export function checkNumber(text: string, { min, max, whole }: Limits): string | undefined {
    const number = readNumber(text);
    if (Number.isNaN(number)) {
        return /\d,\d/.test(text) ? "Write 1.5 with a point, and no commas." : "Type a number.";
    }
    if (whole && !Number.isInteger(number)) {
        return "Type a whole number.";
    }
    if (min !== undefined && number < min) {
        return `The least is ${showNumber(min)}.`;
    }
    if (max !== undefined && number > max) {
        return `The most is ${showNumber(max)}.`;
    }
    return Math.abs(number) > LARGEST_FLOAT ? "That is too large." : undefined;
}

export function clamp(number: number, min = -Infinity, max = Infinity): number {
    return Math.min(Math.max(number, min), max);
}

/** The width of a range that is short enough to show as a bar. */
export function barSpan({ min, max }: Limits): number | undefined {
    const span = (max ?? Infinity) - (min ?? -Infinity);
    return span > 0 && span <= 360 ? span : undefined;
}

/** What a pixel of dragging or a press of an arrow adds: about a hundredth of the scale at hand. */
export function stepFor(value: number, limits: Limits): number {
    const scale = barSpan(limits) ?? (value === 0 ? 1 : Math.max(Math.abs(value), 0.1));
    const step = 10 ** Math.floor(Math.log10(scale) - 2);
    return limits.whole ? Math.max(step, 1) : step;
}

/** Rounds to the decimal place of `step`, so that dragging leaves short numbers in the file. */
export function roundTo(number: number, step: number): number {
    return Number(number.toFixed(clamp(-Math.floor(Math.log10(step)), 0, 10))) + 0;
}
