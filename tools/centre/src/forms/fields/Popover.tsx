// A small panel over everything else, beside the element that it is rendered in.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../numbers";

interface PopoverProps {
    label: string;
    onClose: () => void;
    children: ComponentChildren;
}

const MARGIN = 6;

function place(panel: HTMLElement, anchor: DOMRect): void {
    panel.style.minWidth = `${String(anchor.width)}px`;
    const { width, height } = panel.getBoundingClientRect();
    const fitsBelow = anchor.bottom + height + MARGIN < window.innerHeight;
    const top = fitsBelow ? anchor.bottom + 3 : Math.max(anchor.top - height - 3, MARGIN);
    panel.style.top = `${String(top)}px`;
    panel.style.left = `${String(clamp(anchor.left, MARGIN, window.innerWidth - width - MARGIN))}px`;
}

export function Popover({ label, onClose, children }: PopoverProps) {
    const panel = useRef<HTMLDivElement>(null);

    useLayoutEffect(() => {
        panel.current?.showPopover();
        panel.current?.querySelector<HTMLElement>("input[type=search]")?.focus();
    }, []);

    useLayoutEffect(() => {
        const anchor = panel.current?.parentElement;
        if (!panel.current || !anchor) {
            return;
        }
        place(panel.current, anchor.getBoundingClientRect());

        const closeIfOutside = (event: Event) => {
            if (!anchor.contains(event.target as Node)) {
                onClose();
            }
        };
        const closeOnEscape = (event: KeyboardEvent) => {
            if (event.key === "Escape") {
                event.stopPropagation();
                onClose();
            }
        };

        const listening = new AbortController();
        const { signal } = listening;
        window.addEventListener("pointerdown", closeIfOutside, { signal, capture: true });
        window.addEventListener("wheel", closeIfOutside, { signal, capture: true, passive: true });
        document.addEventListener("keydown", closeOnEscape, { signal });
        return () => {
            listening.abort();
        };
    });

    return (
        <div ref={panel} popover="manual" class="field-popover" role="dialog" aria-label={label}>
            {children}
        </div>
    );
}
