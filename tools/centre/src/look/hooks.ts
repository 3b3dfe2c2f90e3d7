import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

/** Like `useState`, for a preference that this browser keeps under `key`. */
export function useStored<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
    const [value, setValue] = useState(() => {
        const stored = localStorage.getItem(key);
        return stored === null ? initial : (JSON.parse(stored) as Value);
    });

    function store(next: Value): void {
        localStorage.setItem(key, JSON.stringify(next));
        setValue(next);
    }
    return [value, store];
}

/** The size within an element's scroll bars. */
export function useSize(element: RefObject<HTMLElement>): { width: number; height: number } {
    const [size, setSize] = useState({ width: 0, height: 0 });

    useLayoutEffect(() => {
        const measured = element.current;
        if (!measured) {
            return undefined;
        }

        const measure = () =>
            setSize({ width: measured.clientWidth, height: measured.clientHeight });
        const observer = new ResizeObserver(measure);
        observer.observe(measured);
        measure();
        return () => observer.disconnect();
    }, [element]);
    return size;
}

/** What `load` gave for these inputs: neither a value nor an error while it is on its way. */
export function useLoaded<Value>(
    load: () => Promise<Value>,
    inputs: readonly unknown[],
): { value?: Value; error?: Error } {
    const [result, setResult] = useState<{ inputs: typeof inputs; value?: Value; error?: Error }>();

    useEffect(() => {
        let wanted = true;
        load().then(
            (value) => wanted && setResult({ inputs, value }),
            (error: Error) => wanted && setResult({ inputs, error }),
        );
        return () => (wanted = false);
    }, inputs);

    const isCurrent = result?.inputs.every((input, index) => Object.is(input, inputs[index]));
    return result && isCurrent ? result : {};
}
