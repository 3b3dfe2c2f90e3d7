// The form of what is selected: a state, a transition, a variable, or else the layer.

import type { ComponentChildren } from "preact";
import type { Document } from "../../documents/document";
import { namesIn } from "../../documents/names";
import { Form } from "../../forms/Form";
import type { Field, Schema, Type } from "../../forms/schema";
import { Panel } from "../../look";
import { type Layer, type Selection, pathOf } from "./machine";

interface InspectorProps {
    document: Document;
    schema: Schema;
    layer: Layer;
    clips: readonly string[];
    selection: Selection | undefined;
    actions: ComponentChildren;
}

/** By a field's name: the names that it may hold. */
type Choices = Partial<Record<string, readonly string[]>>;

/** To the schema these are any name or any value, but here more is known. */
function sharpened(type: Type, choices: Choices): Type {
    const sharpen = (field: Field): Field => {
        const names = choices[field.name];
        const inner: Type =
            names && names.length > 0 && field.type.kind === "name"
                ? { kind: "enum", name: field.name, choices: names }
                : sharpened(field.type, choices);
        return { ...field, type: inner };
    };

    if (type.kind === "tree" && type.name === "formula") {
        return { ...type, kind: "text" };
    }
    if (type.kind === "tree" && type.name === "bool") {
        return { ...type, kind: "bool" };
    }
    return {
        ...type,
        ...(type.fields && { fields: type.fields.map(sharpen) }),
        ...(type.element && { element: sharpened(type.element, choices) }),
    };
}

function elementOf(type: Type | undefined, name: string): Type | undefined {
    return type?.fields?.find((field) => field.name === name)?.type.element;
}

function describe(schema: Schema, layer: Layer, selection: Selection | undefined) {
    const file = schema.resources.animation?.source;
    const layerType = elementOf(file, "layers");
    switch (selection?.kind) {
        case "state":
            return { title: `State: ${selection.name}`, type: elementOf(layerType, "states") };
        case "transition":
            return {
                title: `Transition ${selection.index + 1} of ${layer.transitions.length}`,
                type: elementOf(layerType, "transitions"),
            };
        case "variable":
            return { title: `Variable: ${selection.name}`, type: elementOf(file, "variables") };
        default:
            return { title: `Layer: ${layer.name}`, type: layerType };
    }
}

export function Inspector({ document, schema, layer, clips, selection, actions }: InspectorProps) {
    const { title, type } = describe(schema, layer, selection);
    const states = layer.states.map(({ name }) => name);
    const mask = namesIn(document.get(["weight_sets"]));
    const at = pathOf(layer.name, selection);

    return (
        <Panel title={title} actions={actions}>
            {type && (
                <Form
                    key={JSON.stringify(at)}
                    type={sharpened(type, { clip: clips, to: states, start: states, mask })}
                    document={document}
                    at={at}
                    except={selection ? undefined : ["states", "transitions"]}
                />
            )}
        </Panel>
    );
}
