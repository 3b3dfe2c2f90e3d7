// A titled part of a form, which folds away.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Chevron } from "./Row";

export interface SectionProps {
    title: string;
    /** Shown on hovering over the title. */
    doc?: string | undefined;
    /** Buttons and the like, at the right of the title. */
    actions?: ComponentChildren;
    startsClosed?: boolean;
    children: ComponentChildren;
}

export function Section({ title, doc, actions, startsClosed, children }: SectionProps) {
    // Once open it stays so, even if what made it start open goes.
    const [isOpen, setOpen] = useState(!startsClosed);
    return (
        <section class="form-section" aria-label={title}>
            <header>
                <button
                    type="button"
                    class="form-section-title"
                    title={doc}
                    aria-expanded={isOpen}
                    onClick={() => {
                        setOpen(!isOpen);
                    }}
                >
                    <Chevron isOpen={isOpen} />
                    {title}
                </button>
                {actions}
            </header>
            {isOpen && children}
        </section>
    );
}
