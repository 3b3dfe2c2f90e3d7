// Property forms, made from the schema.
//
//     <Form type={schema.components.light} document={level} at={["entities", 3, "light"]} />
//     <ValueForm type={type} value={value} onChange={(path, value) => send(path, value)} />

import { useRef } from "preact/hooks";
import type { Document } from "../documents/document";
import type { Problem } from "../documents/problems";
import { type Change, type KeyPath, type Value, childOf, isObject } from "../sjson/value";
import { sameValue, startsWith, valueAt } from "../sjson/value";
import { CaseChoice, FieldRows, caseMembers, caseOf, memberRows } from "./FieldRows";
import { membersOf, problemsBeside } from "./FieldRows";
import { ProblemNotes, Row } from "./Row";
import type { Slot } from "./slot";
import type { Type } from "./types";

interface CommonProps {
    type: Type;
    /** The keys to show, in this order; or those to leave out. */
    only?: readonly string[] | undefined;
    except?: readonly string[] | undefined;
    /** Shown where a key is left out, in place of its default. */
    inherited?: Value | undefined;
}

function FormRows({ type, only, except, slot }: CommonProps & { slot: Slot }) {
    if (type.kind !== "struct" && type.kind !== "variant") {
        return <FieldRows field={{ name: type.name, type, required: true }} slot={slot} />;
    }

    const chosen = caseOf(type, slot);
    const all = chosen ? caseMembers(chosen, slot) : membersOf(type, slot, false);
    const listed = only?.flatMap((name) => all.filter(({ field }) => field.name === name)) ?? all;
    const members = listed.filter(({ field }) => !except?.includes(field.name));

    // A form of some of the keys cannot tell a stray key from one that another form shows.
    const isPartial = only !== undefined || except !== undefined;
    const strays = problemsBeside(
        slot,
        all.map((member) => member.slot),
    ).filter(({ keyPath }) => !isPartial || (only === undefined && keyPath?.length === 0));

    const tag = { field: { name: "type", type, required: true }, slot };
    const showsTag = type.kind === "variant" && !except?.includes("type");
    return (
        <>
            {showsTag && (
                <Row {...tag} problems={[]}>
                    <CaseChoice {...tag} />
                </Row>
            )}
            {memberRows(members)}
            <ProblemNotes problems={strays} />
        </>
    );
}

function problemsUnder(document: Document, paths: readonly KeyPath[]): Problem[] {
    return document.problems.value.flatMap((problem) => {
        const { keyPath } = problem;
        const path = keyPath && paths.find((each) => startsWith(keyPath, each));
        return path ? [{ ...problem, keyPath: keyPath.slice(path.length) }] : [];
    });
}

function documentSlot(document: Document, paths: readonly KeyPath[], fallback?: Value): Slot {
    const atEach = (inner: KeyPath, act: (path: KeyPath) => void) => {
        document.transaction(() => {
            paths.forEach((path) => {
                act([...path, ...inner]);
            });
        });
    };

    return {
        path: [],
        values: paths.map((path) => document.get(path)),
        fallback,
        problems: problemsUnder(document, paths),
        update(update, gesture) {
            const changes = paths.map((path): Change => [path, update(document.get(path))]);
            document.setAll(changes, { gesture });
        },
        arranger: {
            move(list, from, to) {
                atEach(list, (path) => {
                    document.move([...path, from], path, to);
                });
            },
            renameKey(entry, key) {
                atEach(entry, (path) => {
                    document.renameKey(path, key);
                });
            },
        },
    };
}

export interface FormProps extends CommonProps {
    document: Document;
    /** Where the value is in the document, which need not have it yet. The root by default. */
    at?: KeyPath | undefined;
    /** Several values to edit together. */
    each?: readonly KeyPath[] | undefined;
}

export function Form(props: FormProps) {
    const { document, at = [], each = [at] } = props;

    // Half-typed text and open pickers belong to one selection.
    const identity = JSON.stringify([document.path, each.length, each[0], each.at(-1)]);
    return (
        <fieldset key={identity} class="form" disabled={document.readOnly}>
            <FormRows {...props} slot={documentSlot(document, each, props.inherited)} />
        </fieldset>
    );
}

export interface ValueFormProps extends CommonProps {
    value: Value | undefined;
    /** Gives the member that changed. A vector or a list is given whole. */
    onChange: (path: KeyPath, value: Value | undefined, gesture?: object) => void;
    /** Their key paths start from `value`. */
    problems?: readonly Problem[] | undefined;
    disabled?: boolean | undefined;
}

function changedPaths(old: Value | undefined, next: Value | undefined, path: KeyPath): KeyPath[] {
    if (!isObject(old) || !isObject(next)) {
        return sameValue(old, next) ? [] : [path];
    }
    const keys = Object.keys({ ...old, ...next });
    return keys.flatMap((key) =>
        changedPaths(childOf(old, key), childOf(next, key), [...path, key]),
    );
}

/** A form over a value that is in no document, such as a running entity's. */
export function ValueForm(props: ValueFormProps) {
    // A drag outlasts the render that it began in.
    const latest = useRef(props);
    latest.current = props;

    const slot: Slot = {
        path: [],
        values: [props.value],
        fallback: props.inherited,
        problems: props.problems ?? [],
        arranger: undefined,
        update(update, gesture) {
            const { value, type, onChange } = latest.current;
            const old = value ?? (type.kind === "struct" ? {} : undefined);
            const next = update(old);
            for (const path of changedPaths(old, next, [])) {
                onChange(path, valueAt(next, path), gesture);
            }
        },
    };
    return (
        <fieldset class="form" disabled={props.disabled}>
            <FormRows {...props} slot={slot} />
        </fieldset>
    );
}
