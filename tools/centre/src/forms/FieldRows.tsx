// The rows of a field of any type. Structs, lists and maps nest, so this file recurses.

import { ArrowDown, ArrowUp, Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../documents/problems";
import { type Value, childOf, isList, isNumbers, isObject } from "../sjson/value";
import { type FieldProps, Row, RowButton, titleOf } from "./Row";
import { SourceField, ValueField } from "./ValueField";
import { ChoiceInput } from "./fields/ChoiceInput";
import { CurveEditor } from "./fields/CurveEditor";
import { GradientEditor } from "./fields/GradientEditor";
import { TextInput } from "./fields/TextInput";
import { type Slot, entrySlot, expanded, fieldSlot, isMixed, moveItem } from "./slot";
import { renameEntry, shownValues } from "./slot";
import { type Field, type Type, blankCase, blankValue, hintOf } from "./types";

/** A list that is longer starts folded, and opens this many items at a time. */
const SHORT_LIST = 12;
const PAGE = 100;

function useFold(startsOpen: boolean) {
    const [isOpen, setOpen] = useState(startsOpen);
    const toggle = () => {
        setOpen(!isOpen);
    };
    return { isOpen, setOpen, toggle };
}

function Nest({ children }: { children: ComponentChildren }) {
    return <div class="form-nest">{children}</div>;
}

/** The problems that none of the slots within will show. */
export function problemsBeside(slot: Slot, within: readonly Slot[]): Problem[] {
    return slot.problems.filter((problem) => !within.some((one) => one.problems.includes(problem)));
}

export function memberRows(members: readonly FieldProps[]) {
    return members.map((member) => <FieldRows key={member.field.name} {...member} />);
}

export function membersOf(type: Type, slot: Slot, isOptional: boolean): FieldProps[] {
    const fields = type.fields ?? [];
    return fields.map((field) => ({ field, slot: fieldSlot(slot, type, field, isOptional) }));
}

function isOneLine({ kind, words }: Type): boolean {
    return words ?? !["list", "map", "struct", "variant"].includes(kind);
}

/** The shorthand's field stands on the struct's own row, and the rest fold beneath it. */
function StructRows(props: FieldProps) {
    const { field, slot } = props;
    const { type } = field;
    const members = membersOf(type, slot, !field.required);
    const main = members.find(
        (one) => one.field.name === type.shorthand && isOneLine(one.field.type),
    );
    const rest = members.filter((member) => member !== main);

    const typedKeys = slot.values.flatMap((value) => Object.keys(expanded(type, value)));
    const fold = useFold(typedKeys.some((key) => key !== main?.field.name));
    const beneath = fold.isOpen ? rest.map((member) => member.slot) : [];
    return (
        <>
            <Row
                {...props}
                fold={rest.length > 0 ? fold : undefined}
                problems={problemsBeside(slot, beneath)}
            >
                {main && (
                    <ValueField
                        field={{ ...main.field, label: titleOf(field), required: false }}
                        slot={main.slot}
                    />
                )}
            </Row>
            {fold.isOpen && <Nest>{memberRows(rest)}</Nest>}
        </>
    );
}

/** The case that every selected value is, if they agree. */
export function caseOf(type: Type, slot: Slot): Type | undefined {
    const tags = shownValues(slot).map((value) => childOf(value, "type"));
    return isMixed(tags) ? undefined : type.cases?.find(({ name }) => name === tags[0]);
}

/** A case that holds only by default must be named along with the first key that is set. */
export function caseMembers(chosen: Type, slot: Slot): FieldProps[] {
    const update: Slot["update"] = (change, gesture) => {
        slot.update((old) => change(old ?? { type: chosen.name }), gesture);
    };
    const fallback = childOf(slot.fallback, "type") === chosen.name ? slot.fallback : undefined;
    return membersOf(chosen, { ...slot, fallback, update }, false);
}

/** Changing the case keeps those values that the new one has a like field for. */
export function CaseChoice({ field, slot }: FieldProps) {
    const cases = field.type.cases ?? [];
    const present = caseOf(field.type, slot);
    const kindIn = (type: Type | undefined, key: string) =>
        type?.fields?.find(({ name }) => name === key)?.type.name;

    function choose(name: string): void {
        const next = cases.find((each) => each.name === name);
        slot.update((old) => {
            const kept = Object.entries(isObject(old) ? old : {}).filter(
                ([key]) => kindIn(next, key) && kindIn(next, key) === kindIn(present, key),
            );
            return next && { ...blankCase(next), ...Object.fromEntries(kept) };
        });
    }

    return (
        <ChoiceInput
            label={titleOf(field)}
            value={present?.name}
            placeholder={isMixed(shownValues(slot)) ? "Mixed" : "None"}
            choices={cases.map(({ name }) => name)}
            onChange={choose}
        />
    );
}

function VariantRows(props: FieldProps) {
    const { field, slot } = props;
    const fold = useFold(true);
    const chosen = caseOf(field.type, slot);
    const members = chosen && fold.isOpen ? caseMembers(chosen, slot) : [];
    const problems = problemsBeside(
        slot,
        members.map((member) => member.slot),
    );
    return (
        <>
            <Row {...props} fold={fold} problems={problems}>
                <CaseChoice {...props} />
            </Row>
            {members.length > 0 && <Nest>{memberRows(members)}</Nest>}
        </>
    );
}

function keysOf(value: Value | undefined): (string | number)[] {
    return isList(value) ? [...value.keys()] : Object.keys(isObject(value) ? value : {});
}

function elementField({ type, min, max }: Field, label: string): Field {
    const element = type.element ?? { kind: "tree", name: "value" };
    return { name: label, label, type: element, required: true, min, max };
}

function withEntry(field: Field, whole: Value | undefined): Value {
    const blank = blankValue(elementField(field, ""));
    if (field.type.kind === "list") {
        return [...(isList(whole) ? whole : []), blank];
    }

    const members = isObject(whole) ? whole : {};
    let key = "new";
    for (let number = 2; Object.hasOwn(members, key); number++) {
        key = `new_${String(number)}`;
    }
    return { ...members, [key]: blank };
}

interface EntryProps extends FieldProps {
    at: string | number;
    keys: readonly (string | number)[];
}

function EntryRows({ field, slot, at, keys }: EntryProps) {
    const entry = entrySlot(slot, at);
    const label = `${titleOf(field)} ${typeof at === "number" ? String(at + 1) : at}`;

    const mover = (icon: typeof ArrowUp, words: string, to: number) => (
        <RowButton
            icon={icon}
            label={`Move ${label} ${words}`}
            disabled={to < 0 || to >= keys.length}
            onClick={() => {
                moveItem(slot, Number(at), to);
            }}
        />
    );
    const heading =
        typeof at === "number" ? (
            <span class="form-index">
                {at + 1}
                {mover(ArrowUp, "up", at - 1)}
                {mover(ArrowDown, "down", at + 1)}
            </span>
        ) : (
            <TextInput
                label={`Name of ${label}`}
                value={at}
                check={(key) =>
                    key === "" || (key !== at && keys.includes(key))
                        ? "It needs a name of its own."
                        : undefined
                }
                onChange={(key) => {
                    renameEntry(slot, at, key);
                }}
            />
        );
    const remove = () => {
        entry.update(() => undefined);
    };

    return (
        <FieldRows
            field={elementField(field, label)}
            slot={entry}
            heading={heading}
            actions={<RowButton icon={X} label={`Remove ${label}`} onClick={remove} />}
        />
    );
}

/** A list or a map. A selection can be edited together where its members have the same keys. */
function CollectionRows(props: FieldProps) {
    const { field, slot } = props;
    const keySets = shownValues(slot).map(keysOf);
    const keys = isMixed(keySets) ? [] : (keySets[0] ?? []);
    const fold = useFold(keys.length <= SHORT_LIST);
    const [limit, setLimit] = useState(PAGE);

    const shown = fold.isOpen ? keys.slice(0, limit) : [];
    const problems = problemsBeside(
        slot,
        shown.map((key) => entrySlot(slot, key)),
    );
    const count = keys.length === 1 ? "1 item" : `${String(keys.length)} items`;

    function add(): void {
        fold.setOpen(true);
        slot.update((old) => withEntry(field, old ?? slot.fallback));
    }

    return (
        <>
            <Row {...props} fold={keys.length > 0 ? fold : undefined} problems={problems}>
                <span class="form-summary">
                    {isMixed(keySets) ? "Mixed" : keys.length === 0 ? "None" : count}
                </span>
                <RowButton icon={Plus} label={`Add to ${titleOf(field)}`} onClick={add} />
            </Row>
            {shown.length > 0 && (
                <Nest>
                    {shown.map((key) => (
                        <EntryRows key={key} field={field} slot={slot} at={key} keys={keys} />
                    ))}
                    {shown.length < keys.length && (
                        <button
                            type="button"
                            class="form-more"
                            onClick={() => {
                                setLimit(limit + PAGE);
                            }}
                        >
                            Show more
                        </button>
                    )}
                </Nest>
            )}
        </>
    );
}

function KeysRow(props: FieldProps & { keys: readonly (readonly number[])[] }) {
    const { field, slot, keys } = props;
    const Editor = hintOf(field) === "curve" ? CurveEditor : GradientEditor;
    return (
        <Row {...props} isWide>
            <Editor
                label={titleOf(field)}
                value={keys}
                onChange={(next, gesture) => {
                    slot.update(() => next, gesture);
                }}
            />
        </Row>
    );
}

export function FieldRows(props: FieldProps) {
    const { type } = props.field;
    const values = shownValues(props.slot);
    const all = (test: (value: Value) => boolean) =>
        values.every((value) => value === undefined || test(value));

    const hint = hintOf(props.field);
    const keys = values[0] ?? [];
    const hasKeys = hint === "curve" || hint === "gradient";
    if (hasKeys && !isMixed(values) && isList(keys) && keys.every(isNumbers)) {
        return <KeysRow {...props} keys={keys} />;
    }

    if (type.kind === "struct" && (type.shorthand !== undefined || all(isObject))) {
        return <StructRows {...props} />;
    }
    if (type.kind === "variant" && all(isObject)) {
        return <VariantRows {...props} />;
    }
    if (type.kind === "map" ? all(isObject) : type.kind === "list" && !type.words && all(isList)) {
        return <CollectionRows {...props} />;
    }
    return (
        <Row {...props}>
            {isOneLine(type) ? <ValueField {...props} /> : <SourceField {...props} />}
        </Row>
    );
}
