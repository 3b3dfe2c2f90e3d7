// The selection's name, pose and components, as forms. Several entities are edited together.

import { MousePointerClick, PackageOpen, Plus, Undo2 } from "lucide-preact";
import { TextInput } from "../../../forms/fields/TextInput";
import { Form, ValueForm } from "../../../forms/Form";
import { Section } from "../../../forms/Section";
import { type Schema, type Type, blankStruct, labelOf as wordsOf } from "../../../forms/types";
import { Button, Empty, Panel, counted } from "../../../look";
import { routeToFile } from "../../../shell/route";
import type { EntityEditor } from "../editor";
import { nameProblem, rename } from "../edits/actions";
import { componentAddition } from "../edits/components";
import { canOverride, override } from "../edits/structure";
import { kindOf, labelOf } from "../entities/kinds";
import { type EntityNode, isWritten } from "../entities/node";
import { POSE_KEYS } from "../entities/poses";
import { unitFile } from "../entities/units";
import { chooseComponent } from "./ComponentChooser";
import { ComponentSection, type SelectionProps, commonValue } from "./ComponentSection";
import { Overrides } from "./Overrides";

/** The engine makes these itself. */
const NOT_OFFERED = ["socket", "map", "guest"];

function socketType({ entity }: Schema): Type {
    const fields = entity.fields?.filter(({ name }) => name === "position" || name === "rotation");
    return { kind: "struct", name: "socket", fields, shorthand: "position" };
}

async function addComponent(editor: EntityEditor, schema: Schema, present: readonly string[]) {
    const offers = Object.entries(schema.components).filter(
        ([name]) => !present.includes(name) && !NOT_OFFERED.includes(name),
    );
    const chosen = await chooseComponent(offers);
    if (chosen) {
        const [name, type] = chosen;
        const nodes = editor.writtenSelection.peek().filter((node) => !node.has(name));
        const entities = nodes.filter((node) => node.role === "entity");
        editor.document.setAll(
            entities.map((node) => componentAddition(node, name, blankStruct(type))),
        );
    }
}

function Heading({ editor, node }: { editor: EntityEditor; node: EntityNode }) {
    const { icon: Icon, tone } = kindOf(node);
    return (
        <div class="level-heading">
            <Icon class={`level-${tone}`} />
            {isWritten(node) && node.isOwn ? (
                <TextInput
                    key={node.id}
                    label="Name"
                    value={node.name}
                    placeholder="No name"
                    check={(name) => nameProblem(node, name)}
                    onChange={(name) => rename(editor, node, name)}
                />
            ) : (
                <strong class="clip">{labelOf(node)}</strong>
            )}
            {node.unit !== "" && (
                <a class="row" href={routeToFile(unitFile(node.unit))} title="Open the unit">
                    <PackageOpen />
                    <span class="clip">{node.unit}</span>
                </a>
            )}
        </div>
    );
}

/** A part of a unit that this file says nothing of, or has taken away. */
function UnitPart(props: { editor: EntityEditor; node: EntityNode; schema: Schema }) {
    const { editor, node, schema } = props;
    const { document } = editor;
    const unit = node.ancestors().find((above) => above.unit !== "")?.unit;
    if (node.isRemoved && isWritten(node)) {
        const restore = () =>
            document.remove(
                Object.keys(node.written).length > 2 ? [...node.path, "remove"] : node.path,
            );
        const actions = (
            <Button icon={Undo2} onClick={restore}>
                Bring it back
            </Button>
        );
        return <Empty actions={actions}>This part of {unit} is taken away here.</Empty>;
    }

    return (
        <>
            <div class="row level-note">
                <span class="fill dim">
                    Part of {unit}.{!canOverride(node) && " To override it, give it a name there."}
                </span>
                {canOverride(node) && (
                    <Button onClick={() => document.transaction(() => override(document, node))}>
                        Override here
                    </Button>
                )}
            </div>
            <Section title="Transform">
                <ValueForm
                    disabled
                    type={schema.entity}
                    only={POSE_KEYS}
                    value={node.value}
                    onChange={() => undefined}
                />
            </Section>
            {node.components.map((name) => {
                const type = schema.components[name];
                return (
                    type && (
                        <Section key={name} title={wordsOf(name)} doc={type.doc}>
                            <ValueForm
                                disabled
                                type={type}
                                value={node.value[name]}
                                onChange={() => undefined}
                            />
                        </Section>
                    )
                );
            })}
        </>
    );
}

function EntityForms({ editor, nodes, schema }: SelectionProps & { schema: Schema }) {
    const [first] = nodes;
    const components =
        first?.components.filter((name) => nodes.every((node) => node.has(name))) ?? [];
    const form = {
        type: schema.entity,
        document: editor.document,
        each: nodes.map((node) => node.path),
        inherited: commonValue(nodes.map((node) => node.inherited)),
    };
    const isAlone = nodes.length === 1;

    return (
        <>
            <Section title="Transform">
                <Form {...form} only={POSE_KEYS} />
            </Section>
            {components.map((component) => {
                const type = schema.components[component];
                return (
                    type && (
                        <ComponentSection key={component} {...{ editor, nodes, component, type }} />
                    )
                );
            })}
            {isAlone && first && <Overrides editor={editor} node={first} />}
            <Section title="Tags and more" startsClosed>
                <Form
                    {...form}
                    only={isAlone && first?.isOwn ? ["tags", "static", "unit"] : ["tags", "static"]}
                />
            </Section>
            <div class="level-add-component">
                <Button
                    icon={Plus}
                    shortcut="Shift+C"
                    onClick={() => addComponent(editor, schema, components)}
                >
                    Add a component
                </Button>
            </div>
        </>
    );
}

function Selected({ editor, schema }: { editor: EntityEditor; schema: Schema }) {
    const selection = editor.selection.value;
    const written = editor.writtenSelection.value;
    const entities = written.filter((node) => node.role === "entity");
    const [only] = selection.length === 1 ? selection : [];

    return (
        <>
            {only ? (
                <Heading editor={editor} node={only} />
            ) : (
                <strong class="level-heading">
                    {counted(selection.length, "entity", "entities")}
                </strong>
            )}
            {only && written.length === 0 && (
                <UnitPart editor={editor} node={only} schema={schema} />
            )}
            {entities.length > 0 && (
                <EntityForms editor={editor} nodes={entities} schema={schema} />
            )}
            {entities.length === 0 && written.length > 0 && (
                <Section title="Socket" doc="A named place, where other entities can be attached.">
                    <Form
                        type={socketType(schema)}
                        document={editor.document}
                        each={written.map((node) => node.path)}
                    />
                </Section>
            )}
        </>
    );
}

export function Properties({ editor }: { editor: EntityEditor }) {
    const schema = editor.schema.value;
    return (
        <Panel title="Properties">
            {schema && editor.selection.value.length > 0 ? (
                <Selected editor={editor} schema={schema} />
            ) : (
                <Empty icon={MousePointerClick}>
                    Click an entity, or drag a box around several. Shift adds to the selection.
                </Empty>
            )}
        </Panel>
    );
}
