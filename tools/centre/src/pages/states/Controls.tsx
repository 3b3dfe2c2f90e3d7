// What a script or a character would tell the machine, to try out by hand. None of it is saved.

import { Plus, Zap } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Document } from "../../documents/document";
import { namesIn } from "../../documents/names";
import { NumberInput } from "../../forms/fields/NumberInput";
import { Button, Panel } from "../../look";
import { childOf, isObject } from "../../sjson/value";
import { addVariable } from "./edits";
import { type Selection, eventsOf, rangeOf, sensesCharacter, variablePath } from "./machine";
import type { Rehearsal } from "./rehearsal";

type Range = readonly [number, number];

/** With the range of its slider, or none for a flag. */
const SENSES: readonly (readonly [string, Range?])[] = [
    ["speed", [0, 8]],
    ["forward", [-8, 8]],
    ["right", [-8, 8]],
    ["rise", [-8, 8]],
    ["grounded"],
    ["crouching"],
    ["swimming"],
    ["climbing"],
];

interface ControlsProps {
    document: Document;
    rehearsal: Rehearsal;
    selection: Selection | undefined;
    onSelect: (selection: Selection) => void;
}

interface DialProps {
    label: string;
    value: number;
    kind: Range | "flag" | undefined;
    onChange: (value: number) => void;
}

function Dial({ label, value, kind, onChange }: DialProps) {
    if (kind === "flag") {
        return (
            <input
                type="checkbox"
                aria-label={label}
                checked={value !== 0}
                onChange={({ currentTarget }) => onChange(Number(currentTarget.checked))}
            />
        );
    }

    return (
        <>
            {kind && (
                <input
                    type="range"
                    aria-label={`Slide ${label}`}
                    min={kind[0]}
                    max={kind[1]}
                    step={10 ** Math.floor(Math.log10((kind[1] - kind[0]) / 50))}
                    value={value}
                    onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
                />
            )}
            <NumberInput label={label} value={value} onChange={onChange} />
        </>
    );
}

function Line({ name, children }: { name: ComponentChildren; children: ComponentChildren }) {
    return (
        <div class="states-control">
            {name}
            <div class="row">{children}</div>
        </div>
    );
}

function Followed({ rehearsal, name }: { rehearsal: Rehearsal; name: string }) {
    const value = rehearsal.status.value?.variables[name];
    return (
        <output class="dim" aria-label={name} title="It follows its formula">
            {value === undefined ? "" : Number(value.toFixed(2))}
        </output>
    );
}

function Variable({
    document,
    rehearsal,
    selection,
    onSelect,
    name,
}: ControlsProps & { name: string }) {
    const written = document.get(variablePath(name));
    const start = isObject(written) ? written.start : written;
    const value = rehearsal.told.value[name] ?? (Number(start) || 0);
    const kind = typeof start === "boolean" ? "flag" : rangeOf(document.data.value, name);

    const button = (
        <button
            type="button"
            class="clip"
            title="Edit this variable"
            aria-pressed={selection?.kind === "variable" && selection.name === name}
            onClick={() => onSelect({ kind: "variable", name })}
        >
            {name}
        </button>
    );
    return (
        <Line name={button}>
            {childOf(written, "from") === undefined ? (
                <Dial
                    label={name}
                    value={value}
                    kind={kind}
                    onChange={(next) => rehearsal.set(name, next)}
                />
            ) : (
                <Followed rehearsal={rehearsal} name={name} />
            )}
        </Line>
    );
}

export function Controls(props: ControlsProps) {
    const { document, rehearsal, onSelect } = props;
    const file = document.data.value;
    const variables = namesIn(file.variables);
    const senses = SENSES.filter(([name]) => sensesCharacter(file, name));
    const events = eventsOf(file);

    async function add(): Promise<void> {
        const name = await addVariable(document);
        if (name !== undefined) {
            onSelect({ kind: "variable", name });
        }
    }

    return (
        <div class="states-desk">
            <Panel
                title="Variables"
                actions={<Button icon={Plus} title="Add a variable" onClick={add} />}
            >
                <div class="states-controls">
                    {variables.map((name) => (
                        <Variable key={name} {...props} name={name} />
                    ))}
                    {variables.length === 0 && <span class="faint">There are none yet.</span>}
                </div>
            </Panel>
            {senses.length > 0 && (
                <Panel title="Pretend character">
                    <div class="states-controls">
                        {senses.map(([name, range]) => (
                            <Line key={name} name={<span>{name}</span>}>
                                <Dial
                                    label={`character.${name}`}
                                    value={Number(rehearsal.character.value[name] ?? 0)}
                                    kind={range ?? "flag"}
                                    onChange={(next) =>
                                        rehearsal.pretend(name, range ? next : next !== 0)
                                    }
                                />
                            </Line>
                        ))}
                    </div>
                </Panel>
            )}
            {events.length > 0 && (
                <Panel title="Events">
                    <div class="row padded states-events">
                        {events.map((event) => (
                            <Button key={event} icon={Zap} onClick={() => rehearsal.send(event)}>
                                {event}
                            </Button>
                        ))}
                    </div>
                </Panel>
            )}
        </div>
    );
}
