import { useState } from "preact/hooks";
import { ValueForm } from "../../forms/Form";
import { Section } from "../../forms/Section";
import { type Field, labelOf, type Type } from "../../forms/types";
import type { Engine } from "../../link/engine";
import { Checkbox, Empty, matchesSearch, SearchBox } from "../../look";
import { isList, sameValue, type Value } from "../../sjson/value";
import { usePoll } from "../game/poll";
import { useRefusals } from "../game/refusals";

/** As `inspect.variables` gives it. */
interface Variable {
    name: string;
    doc: string;
    type: string;
    value: Value;
    default: Value;
    set: boolean;
    state: boolean;
    min?: number;
    max?: number;
    choices?: string[];
}

const POLL_MS = 700;

const groupOf = ({ name }: Variable) => (name.includes(".") ? name.replace(/\..*/, "") : "game");
const isChanged = (variable: Variable) =>
    variable.set || !sameValue(variable.value, variable.default);

function typeOf({ type: name, value, choices }: Variable): Type {
    if (choices) {
        return { kind: "enum", name, choices };
    }
    if (isList(value)) {
        return {
            kind: "floats",
            name,
            count: value.length,
            hint: name === "color" ? name : undefined,
        };
    }
    if (typeof value === "number") {
        return { kind: name === "int" || name === "uint" ? name : "float", name };
    }
    return { kind: typeof value === "boolean" ? "bool" : "text", name };
}

function fieldOf(variable: Variable): Field {
    const { name, doc, state, min, max } = variable;
    return {
        name,
        label: name.slice(name.indexOf(".") + 1),
        doc: `${name}: ${doc}${state ? " It is part of the game's state." : ""}`,
        type: typeOf(variable),
        default: variable.default,
        min,
        max,
    };
}

export function Variables({ engine }: { engine: Engine }) {
    const [search, setSearch] = useState("");
    const [onlyChanged, setOnlyChanged] = useState(false);
    const { value: all, change } = usePoll(
        () => engine.call<Variable[]>("inspect.variables"),
        POLL_MS,
    );
    const refusals = useRefusals();

    function set(group: string, name: string, value: Value | undefined): void {
        const call =
            value === undefined
                ? engine.call("variable.reset", [name])
                : engine.call("console.set", [name, JSON.stringify(value)]);
        const edited = (old: Variable) => ({
            ...old,
            value: value ?? old.default,
            set: value !== undefined,
        });
        const guess = (list: Variable[]) =>
            list.map((old) => (old.name === name ? edited(old) : old));
        refusals.watch(group, name, change(call, guess));
    }

    const shown = (all ?? [])
        .filter((variable) => matchesSearch(variable.name, search))
        .filter((variable) => !onlyChanged || isChanged(variable));

    function drawGroup(group: string) {
        const members = shown.filter((variable) => groupOf(variable) === group);
        const changed = members.filter(isChanged).map(({ name, value }) => [name, value] as const);
        return (
            <Section key={group} title={labelOf(group)}>
                <ValueForm
                    type={{ kind: "struct", name: group, fields: members.map(fieldOf) }}
                    value={Object.fromEntries(changed)}
                    problems={refusals.problemsOf(group)}
                    onChange={([name], value) => set(group, String(name), value)}
                />
            </Section>
        );
    }

    return (
        <>
            <div class="game-bar">
                <SearchBox wide value={search} onChange={setSearch} placeholder="Find a variable" />
                <Checkbox checked={onlyChanged} onChange={setOnlyChanged}>
                    Only changed
                </Checkbox>
            </div>
            {all && shown.length === 0 ? (
                <Empty>No variable matches.</Empty>
            ) : (
                <div class="fill scroll console-variables">
                    {[...new Set(shown.map(groupOf))].sort().map(drawGroup)}
                </div>
            )}
        </>
    );
}
