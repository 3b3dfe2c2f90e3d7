// One component of the selected entities, as a form.

import { ListPlus, Shrink, Trash2 } from "lucide-preact";
import { Form } from "../../../forms/Form";
import { RowButton } from "../../../forms/Row";
import { Section } from "../../../forms/Section";
import { type Field, type Type, labelOf } from "../../../forms/types";
import { askText } from "../../../look";
import { parse } from "../../../sjson/parse";
import { type Value, type ValueObject, isObject, sameValue } from "../../../sjson/value";
import type { EntityEditor } from "../editor";
import { fitShape } from "../edits/actions";
import { componentRemoval, fieldChanges } from "../edits/components";
import type { WrittenNode } from "../entities/node";
import { textOf } from "../entities/overrides";
import { SCRIPT_FIELDS, typeOfValue, useProperties } from "../entities/properties";
import { hasBox } from "../manipulator/boxes";

/** Their other keys are properties, which the script or the prop declares and not the schema. */
const WITH_PROPERTIES = ["script", "cplus", "prop"];

export interface SelectionProps {
    editor: EntityEditor;
    nodes: readonly WrittenNode[];
}

/** What they all inherit, if they agree. */
export function commonValue<Each extends Value | undefined>(values: readonly Each[]) {
    return values.every((value) => sameValue(value, values[0])) ? values[0] : undefined;
}

/** A key that the schema lacks is shown too: it is a property, or a slip that must be reset. */
function withOtherKeys(type: Type, properties: readonly Field[], values: ValueObject): Type {
    const fields = [...(type.fields ?? []), ...properties];
    const others = Object.entries(values)
        .filter(([key]) => !fields.some(({ name }) => name === key))
        .map(([name, value]): Field => ({ name, type: typeOfValue(value) }));
    return others.length + properties.length === 0
        ? type
        : { ...type, fields: [...fields, ...others] };
}

/** Empty unless they all have the same one. */
function commonScript(nodes: readonly WrittenNode[], component: string): string {
    const key = SCRIPT_FIELDS[component];
    return key ? textOf(commonValue(nodes.map((node) => node.fields(component)[key]))) : "";
}

function readProperties(text: string): ValueObject | undefined {
    const parsed = parse(text);
    return parsed.ok && isObject(parsed.tree.value) && text !== "" ? parsed.tree.value : undefined;
}

async function addProperty({ editor }: SelectionProps, component: string): Promise<void> {
    const text = await askText({
        title: "Set a property",
        action: "Set",
        label: "Its name and value, such as speed = 3",
        check: (typed) => (readProperties(typed) ? undefined : "Write it as name = value."),
    });

    const fields = readProperties(text ?? "") ?? {};
    const nodes = editor.writtenSelection.peek();
    editor.document.setAll(nodes.flatMap((node) => fieldChanges(node, component, fields)));
}

export function ComponentSection(props: SelectionProps & { component: string; type: Type }) {
    const { editor, nodes, component, type } = props;
    const title = labelOf(component);
    const [only] = nodes.length === 1 ? nodes : [];
    const schema = editor.schema.value;
    const canFit = only && schema && hasBox(only, component, schema) && only.hasMeshWithin();
    const properties = useProperties(editor.engine, commonScript(nodes, component));

    const actions = (
        <>
            {canFit && (
                <RowButton
                    icon={Shrink}
                    label={`Fit ${title} to the meshes`}
                    onClick={() => void fitShape(editor, only, component)}
                />
            )}
            {WITH_PROPERTIES.includes(component) && !properties && (
                <RowButton
                    icon={ListPlus}
                    label="Set a property"
                    onClick={() => void addProperty(props, component)}
                />
            )}
            <RowButton
                icon={Trash2}
                label={`Remove ${title}`}
                onClick={() =>
                    editor.document.setAll(nodes.map((node) => componentRemoval(node, component)))
                }
            />
        </>
    );

    return (
        <Section title={title} doc={type.doc} actions={actions}>
            <Form
                type={withOtherKeys(type, properties ?? [], nodes[0]?.fields(component) ?? {})}
                document={editor.document}
                each={nodes.map((node) => [...node.path, component])}
                inherited={commonValue(nodes.map((node) => node.inherited[component]))}
            />
        </Section>
    );
}
