// The keys of a curve or a gradient: lists of numbers that start with a time from 0 to 1.

import { clamp, roundTo } from "./numbers";

export type CurveKey = readonly number[];

/** The engine needs each key to be later than the one before. */
const LEAST_GAP = 0.001;

export function timeOf(key: CurveKey | undefined): number {
    return key?.[0] ?? 0;
}

/** The values at a time: straight between keys, and level beyond the ends. Alpha defaults to 1. */
export function sampleKeys(keys: readonly CurveKey[], time: number): number[] {
    const after = keys.find((key) => timeOf(key) >= time) ?? keys.at(-1) ?? [];
    const before = keys[keys.indexOf(after) - 1] ?? after;
    const span = timeOf(after) - timeOf(before);
    const share = span > 0 ? clamp((time - timeOf(before)) / span, 0, 1) : 0;

    const length = Math.max(before.length, after.length) - 1;
    return Array.from({ length }, (_, at) => {
        const [from, to] = [before[at + 1] ?? 1, after[at + 1] ?? 1];
        return from + (to - from) * share;
    });
}

/** The times that a key may have without passing its neighbours. */
export function timeLimits(keys: readonly CurveKey[], index: number): { min: number; max: number } {
    const [before, after] = [keys[index - 1], keys[index + 1]];
    return {
        min: before ? roundTo(timeOf(before) + LEAST_GAP, LEAST_GAP) : 0,
        max: after ? roundTo(timeOf(after) - LEAST_GAP, LEAST_GAP) : 1,
    };
}

export function withKey(keys: readonly CurveKey[], index: number, key: CurveKey): CurveKey[] {
    const { min, max } = timeLimits(keys, index);
    const placed = [clamp(timeOf(key), min, max), ...key.slice(1)];
    return keys.map((old, at) => (at === index ? placed : old));
}

/** Adds a key in its place by time, unless there is one at that time. Gives its index. */
export function withNewKey(keys: readonly CurveKey[], key: CurveKey): [CurveKey[], number] {
    const index = keys.filter((old) => timeOf(old) < timeOf(key)).length;
    const isTaken = index < keys.length && timeOf(keys[index]) === timeOf(key);
    return [isTaken ? [...keys] : [...keys.slice(0, index), key, ...keys.slice(index)], index];
}

/** A key in the middle of the widest gap, which leaves the curve as it is. */
export function keyInWidestGap(keys: readonly CurveKey[]): CurveKey {
    const times = [0, ...keys.map(timeOf), 1];
    const gaps = times.slice(1).map((time, at) => time - (times[at] ?? 0));
    const widest = Math.max(...gaps);
    const time = roundTo((times[gaps.indexOf(widest)] ?? 0) + widest / 2, LEAST_GAP);
    return [time, ...sampleKeys(keys, time).map((value) => roundTo(value, 0.001))];
}
