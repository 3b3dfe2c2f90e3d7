// Chooses the widget for a value that fits on one line.

import { parseValue } from "../sjson/parse";
import { printInline } from "../sjson/print";
import { type Value, isList, isNumbers } from "../sjson/value";
import { ColorField, NumberField, VectorField } from "./NumberFields";
import { type FieldProps, titleOf } from "./Row";
import { ChoiceInput } from "./fields/ChoiceInput";
import { PathInput } from "./fields/PathInput";
import { TextInput } from "./fields/TextInput";
import { isMixed, shownValues } from "./slot";
import { type Field, countOf, hintOf } from "./types";

function isWords(value: Value): boolean {
    const isWord = (item: Value) => typeof item === "string" && /^\S+$/.test(item);
    return typeof value === "string" || (isList(value) && value.every(isWord));
}

function fitsVector(field: Field, value: Value): boolean {
    const hint = hintOf(field);
    if (typeof value === "number") {
        return hint === "scale" || hint === "range";
    }
    const lacksAlpha = hint === "color" && isList(value) && value.length === 3;
    return isNumbers(value) && (value.length === countOf(field.type) || lacksAlpha);
}

/** Whether the field's own widget can show the value. Any other is shown as SJSON. */
function fits(field: Field, value: Value): boolean {
    switch (field.type.kind) {
        case "bool":
            return typeof value === "boolean";
        case "int":
        case "uint":
        case "float":
            return typeof value === "number";
        case "floats":
        case "rotation":
            return fitsVector(field, value);
        case "enum":
        case "name":
        case "path":
        case "entity":
        case "text":
            return typeof value === "string" && !value.includes("\n");
        case "list":
            return field.type.words === true && isWords(value);
        default:
            return false;
    }
}

/** Any value, typed as it would be in the file. */
export function SourceField({ field, slot }: FieldProps) {
    const values = shownValues(slot);
    const [first] = values;
    return (
        <TextInput
            isCode
            label={titleOf(field)}
            value={first === undefined || isMixed(values) ? undefined : printInline(first)}
            placeholder={isMixed(values) ? "Mixed" : "Not set"}
            check={(text) => {
                const parsed = parseValue(text);
                return parsed.ok || text.trim() === "" ? undefined : parsed.error.message;
            }}
            onChange={(text) => {
                const parsed = parseValue(text);
                slot.update(() => (parsed.ok ? parsed.tree.value : undefined));
            }}
        />
    );
}

function BoolField({ field, slot }: FieldProps) {
    const values = shownValues(slot);
    return (
        <input
            type="checkbox"
            aria-label={titleOf(field)}
            checked={values.every((value) => value === true)}
            indeterminate={isMixed(values)}
            onChange={({ currentTarget: { checked } }) => {
                slot.update(() => checked);
            }}
        />
    );
}

function WordsField({ field, slot }: FieldProps) {
    const texts = shownValues(slot).map((value) =>
        [value]
            .flat()
            .filter((word) => typeof word === "string")
            .join(" "),
    );
    return (
        <TextInput
            label={titleOf(field)}
            value={isMixed(texts) ? undefined : texts[0]}
            placeholder={isMixed(texts) ? "Mixed" : "Words, with spaces between"}
            onChange={(text) => {
                slot.update((old) => (typeof old === "string" ? text : (text.match(/\S+/g) ?? [])));
            }}
        />
    );
}

function StringField({ field, slot }: FieldProps) {
    const values = shownValues(slot);
    const [first] = values;
    const common = {
        label: titleOf(field),
        value: typeof first === "string" && !isMixed(values) ? first : undefined,
        placeholder: isMixed(values) ? "Mixed" : field.type.kind === "enum" ? "Not set" : "None",
        onChange: (text: string) => {
            // An emptied member goes, unless something would then show through.
            const isMember = typeof slot.path.at(-1) === "string" && !field.required;
            slot.update(() => (text === "" && isMember && !slot.fallback ? undefined : text));
        },
    };

    if (field.type.kind === "enum") {
        return <ChoiceInput {...common} choices={field.type.choices ?? []} />;
    }
    if (field.type.kind === "path") {
        return <PathInput {...common} extensions={field.type.extensions} />;
    }
    return <TextInput {...common} />;
}

export function ValueField(props: FieldProps) {
    const { field, slot } = props;
    if (shownValues(slot).some((value) => value !== undefined && !fits(field, value))) {
        return <SourceField {...props} />;
    }

    switch (field.type.kind) {
        case "bool":
            return <BoolField {...props} />;
        case "int":
        case "uint":
        case "float":
            return <NumberField {...props} />;
        case "floats":
        case "rotation":
            return hintOf(field) === "color" ? (
                <ColorField {...props} />
            ) : (
                <VectorField {...props} />
            );
        case "enum":
        case "name":
        case "path":
        case "entity":
        case "text":
            return <StringField {...props} />;
        case "list":
            return field.type.words ? <WordsField {...props} /> : <SourceField {...props} />;
        default:
            return <SourceField {...props} />;
    }
}
