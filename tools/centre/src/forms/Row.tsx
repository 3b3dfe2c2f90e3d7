// One line of a form: a label, a field, a way back to the default, and what is wrong with it.

import { ChevronDown, ChevronRight, type LucideIcon, RotateCcw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useCallback, useState } from "preact/hooks";
import type { Problem } from "../documents/problems";
import { printInline } from "../sjson/print";
import { pathText } from "../sjson/value";
import { Complaints } from "./fields/typing";
import "./forms.css";
import { type Slot, isTyped } from "./slot";
import { type Field, labelOf } from "./types";

interface RowButtonProps {
    icon: LucideIcon;
    label: string;
    disabled?: boolean;
    onClick: () => void;
}

export function RowButton({ icon: Icon, label, disabled, onClick }: RowButtonProps) {
    return (
        <button
            type="button"
            class="form-button"
            title={label}
            aria-label={label}
            disabled={disabled}
            onClick={onClick}
        >
            <Icon />
        </button>
    );
}

export function Chevron({ isOpen }: { isOpen: boolean }) {
    const Icon = isOpen ? ChevronDown : ChevronRight;
    return <Icon class="form-chevron" />;
}

export function ProblemNotes({ problems }: { problems: readonly Problem[] }) {
    return (
        <>
            {problems.map(({ severity, message }) => (
                <div key={message} class={`form-note form-${severity}`} role="alert">
                    {message.charAt(0).toUpperCase() + message.slice(1)}
                </div>
            ))}
        </>
    );
}

/** What any kind of field is drawn from. */
export interface FieldProps {
    field: Field;
    slot: Slot;
    /** In place of the label, as the key of a map's entry is. */
    heading?: ComponentChildren;
    /** In place of the button that resets it. */
    actions?: ComponentChildren;
}

interface RowProps extends FieldProps {
    children?: ComponentChildren;
    /** For a row that has others beneath it. */
    fold?: { isOpen: boolean; toggle: () => void } | undefined;
    /** The slot's, unless the rows beneath show some of them. */
    problems?: readonly Problem[];
    /** Puts the field under the label, at the form's full width. */
    isWide?: boolean;
}

export function titleOf(field: Field): string {
    return field.label ?? labelOf(field.name);
}

function tooltipOf(field: Field, slot: Slot): string {
    const unset = slot.fallback === undefined ? "" : ` = ${printInline(slot.fallback)} if left out`;
    return [field.doc ?? field.type.doc, field.name + unset].filter(Boolean).join("\n");
}

export function Row(props: RowProps) {
    const { field, slot, fold, problems = slot.problems } = props;
    const [complaints, setComplaints] = useState(new Map<object, string>());
    const complain = useCallback((source: object, message?: string) => {
        setComplaints((old) => {
            const others = [...old].filter(([other]) => other !== source);
            const all = message === undefined ? others : [...others, [source, message] as const];
            return old.get(source) === message ? old : new Map(all);
        });
    }, []);

    const title = titleOf(field);
    const reset = isTyped(slot) && !field.required && (
        <RowButton
            icon={RotateCcw}
            label={`Reset ${title}`}
            onClick={() => {
                slot.update(() => undefined);
            }}
        />
    );

    return (
        <div
            class={props.isWide ? "form-row form-wide" : "form-row"}
            data-key={pathText(slot.path)}
            data-typed={isTyped(slot)}
            data-severity={problems[0]?.severity}
        >
            <Complaints.Provider value={complain}>
                <div class="form-label" title={tooltipOf(field, slot)}>
                    {fold && (
                        <button
                            type="button"
                            class="form-fold"
                            aria-label={`More of ${title}`}
                            aria-expanded={fold.isOpen}
                            onClick={fold.toggle}
                        >
                            <Chevron isOpen={fold.isOpen} />
                        </button>
                    )}
                    {props.heading ?? <span onClick={fold?.toggle}>{title}</span>}
                </div>
                <div class="form-value">{props.children}</div>
            </Complaints.Provider>
            <div class="form-actions">{props.actions ?? reset}</div>
            {[...complaints.values()].map((message) => (
                <div key={message} class="form-note form-error" role="alert">
                    {message}
                </div>
            ))}
            <ProblemNotes problems={problems} />
        </div>
    );
}
