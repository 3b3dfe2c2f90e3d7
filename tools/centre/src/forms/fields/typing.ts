// Text that is being typed into a field. It is checked before it goes any further.

import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** The row around a field shows its complaints. `source` tells a row's fields apart. */
export const Complaints = createContext<(source: object, message?: string) => void>(
    () => undefined,
);

export interface TypingOptions {
    /** The field's value. What was typed is dropped when this changes. */
    readonly text: string;
    readonly check?: ((text: string) => string | undefined) | undefined;
    readonly commit: (text: string) => void;
}

export function useTyping(options: TypingOptions) {
    const element = useRef<HTMLInputElement>(null);
    const [typed, setTyped] = useState<string | undefined>(undefined);
    const [error, setError] = useState<string | undefined>(undefined);
    const complain = useContext(Complaints);

    // Two events may both finish the typing before the next render.
    const pending = useRef<string | undefined>(undefined);

    function type(text: string | undefined): void {
        pending.current = text;
        setTyped(text);
        setError(undefined);
    }

    function finish(): boolean {
        const text = pending.current;
        const complaint = text === undefined ? undefined : options.check?.(text);
        if (complaint !== undefined) {
            setError(complaint);
            return false;
        }

        type(undefined);
        if (text !== undefined && text !== options.text) {
            options.commit(text);
        }
        return true;
    }

    useLayoutEffect(() => {
        type(undefined);
    }, [options.text]);

    useEffect(() => {
        complain(element, error);
        return () => {
            complain(element);
        };
    }, [error]);

    // A press elsewhere may select something else before this loses the focus.
    useLayoutEffect(() => {
        const finishIfOutside = (event: Event) => {
            if (!element.current?.closest(".field-box")?.contains(event.target as Node)) {
                finish();
            }
        };
        if (typed !== undefined) {
            window.addEventListener("pointerdown", finishIfOutside, true);
        }
        return () => {
            window.removeEventListener("pointerdown", finishIfOutside, true);
        };
    });

    function onKeyDown(event: KeyboardEvent): void {
        if (event.key === "Escape") {
            event.stopPropagation();
            type(undefined);
            element.current?.blur();
        } else if (event.key === "Enter" && !event.isComposing && finish()) {
            element.current?.blur();
        }
    }

    const inputProps = {
        ref: element,
        value: typed ?? options.text,
        spellcheck: false,
        autocomplete: "off",
        "aria-invalid": error !== undefined,
        title: error,
        onInput: (event: Event) => {
            type((event.target as HTMLInputElement).value);
        },
        onBlur: finish,
        onKeyDown,
    };
    return { element, typed, type, inputProps };
}
