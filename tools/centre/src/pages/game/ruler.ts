/** Round numbers from `low` to `high`, at most `most` steps apart in all. */
export function rulerMarks(low: number, high: number, most: number): number[] {
    if (!(high > low)) {
        return [low];
    }

    const rough = (high - low) / most;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const first = Math.ceil(low / step);
    const count = Math.floor(high / step) - first + 1;
    return Array.from({ length: count }, (_, index) =>
        Number(((first + index) * step).toPrecision(12)),
    );
}
