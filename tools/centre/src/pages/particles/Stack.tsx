// The forms of one system: its own keys, its look, and its controllers in order.

import { ArrowDown, ArrowUp, Plus, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Document } from "../../documents/document";
import { Form } from "../../forms/Form";
import { ProblemNotes, RowButton } from "../../forms/Row";
import { Section } from "../../forms/Section";
import { labelOf } from "../../forms/schema";
import { Button, Panel, classes, openMenu } from "../../look";
import { samePath } from "../../sjson/value";
import type { Part } from "./Outline";
import { type EffectTypes, STAGES, addController, kindOf, stackOf, stackPath } from "./effect";
import { stageOf, systemPath } from "./effect";

interface StackProps {
    document: Document;
    types: EffectTypes;
    selected: Part;
    onSelect: (part: Part) => void;
}

function Controller(props: StackProps & { index: number }) {
    const { document, types, selected, onSelect, index } = props;
    const { system } = selected;
    const stack = stackOf(document, system);
    const path = [...stackPath(system), index];
    const kind = kindOf(stack[index]);
    const type = types.controller.cases?.find(({ name }) => name === kind);

    const element = useRef<HTMLDivElement>(null);
    const isSelected = selected.index === index;
    useEffect(() => {
        if (isSelected) {
            element.current?.scrollIntoView({ block: "nearest" });
        }
    }, [isSelected]);

    function moveTo(to: number): void {
        document.move(path, stackPath(system), to > index ? to + 1 : to);
        onSelect({ system, index: to });
    }

    const actions = !document.readOnly && (
        <>
            <RowButton
                icon={ArrowUp}
                label="Move up"
                disabled={index === 0}
                onClick={() => moveTo(index - 1)}
            />
            <RowButton
                icon={ArrowDown}
                label="Move down"
                disabled={index === stack.length - 1}
                onClick={() => moveTo(index + 1)}
            />
            <RowButton icon={X} label="Remove" onClick={() => document.remove(path)} />
        </>
    );

    // One of a kind that the engine lacks keeps the field that chooses another.
    return (
        <div ref={element} class={classes("particles-controller", isSelected && "selected")}>
            <Section title={labelOf(kind)} doc={type?.doc} actions={actions}>
                <Form
                    type={types.controller}
                    document={document}
                    at={path}
                    except={type ? ["type"] : undefined}
                />
            </Section>
        </div>
    );
}

export function Stack(props: StackProps) {
    const { document, types, selected, onSelect } = props;
    const { system } = selected;
    const at = systemPath(system);

    function showKinds(event: Event): void {
        const entries = STAGES.flatMap((stage) => {
            const cases = (types.controller.cases ?? []).filter(
                (one) => stageOf(one.name) === stage,
            );
            const items = cases.map((type) => ({
                label: labelOf(type.name),
                title: type.doc ?? "",
                icon: stage.icon,
                run: () => onSelect({ system, index: addController(document, system, type) }),
            }));
            return items.length === 0 ? [] : (["divider", ...items] as const);
        });
        openMenu(event, entries.slice(1));
    }

    const add = (
        <Button icon={Plus} look="quiet" disabled={document.readOnly} onClick={showKinds}>
            Add a controller
        </Button>
    );
    const ofWholeSystem = document.problems.value.filter(
        ({ keyPath }) => keyPath && samePath(keyPath, at),
    );

    return (
        <Panel title={system} actions={add}>
            <Section title="System" doc={types.system.doc}>
                <Form
                    type={types.system}
                    document={document}
                    at={at}
                    only={["life", "size", "color", "capacity"]}
                />
                <ProblemNotes problems={ofWholeSystem} />
            </Section>
            {stackOf(document, system).map((controller, index) => (
                <Controller
                    key={`${system} ${index} ${kindOf(controller)}`}
                    {...props}
                    index={index}
                />
            ))}
            <Section title="Look" doc="How they are drawn.">
                <Form type={types.look} document={document} at={[...at, "look"]} />
            </Section>
        </Panel>
    );
}
