// A state machine as the text of an `.animation` file has it. Anything malformed is passed over
// here, and the compiler says what is wrong with it.

import { namesIn } from "../../documents/names";
import { printInline } from "../../sjson/print";
import { type KeyPath, type Value, childOf, isList, isNumbers, isObject } from "../../sjson/value";

export interface State {
    name: string;
    /** What it plays, in a few words. */
    summary: string;
}

export interface Transition {
    index: number;
    /** None: from any state. */
    from: string[];
    to: string;
    /** What it waits for, in words. */
    condition: string;
}

export interface Layer {
    name: string;
    start: string;
    states: State[];
    transitions: Transition[];
}

/** What the inspector shows. With none, that is the layer. */
export type Selection =
    | { kind: "state"; name: string }
    | { kind: "transition"; index: number }
    | { kind: "variable"; name: string };

export const layerPath = (layer: string): KeyPath => ["layers", layer];
export const statePath = (layer: string, name: string): KeyPath => [
    "layers",
    layer,
    "states",
    name,
];
export const transitionsPath = (layer: string): KeyPath => ["layers", layer, "transitions"];
export const variablePath = (name: string): KeyPath => ["variables", name];

export function pathOf(layer: string, selection: Selection | undefined): KeyPath {
    switch (selection?.kind) {
        case "state":
            return statePath(layer, selection.name);
        case "transition":
            return [...transitionsPath(layer), selection.index];
        case "variable":
            return variablePath(selection.name);
        default:
            return layerPath(layer);
    }
}

function textOf(value: Value | undefined): string {
    return value === undefined ? "" : typeof value === "string" ? value : printInline(value);
}

function itemsOf(value: Value | undefined): readonly Value[] {
    return isList(value) ? value : [];
}

function valuesOf(map: Value | undefined): Value[] {
    return isObject(map) ? Object.values(map) : [];
}

/** Of a list of names, or of one text with spaces between them. */
export function wordsOf(value: Value | undefined): string[] {
    return isList(value) ? value.map(textOf) : (textOf(value).match(/\S+/g) ?? []);
}

function summaryOf(state: Value | undefined): string {
    const pointCount = namesIn(childOf(state, "points")).length;
    if (pointCount > 0) {
        return `blend of ${pointCount}`;
    }
    return textOf(isObject(state) ? state.clip : state) || "no clip";
}

function conditionOf(transition: Value): string {
    const event = textOf(childOf(transition, "on"));
    const parts = [
        event && `on ${event}`,
        childOf(transition, "at_end") === true && "at the end",
        textOf(childOf(transition, "when")),
    ];
    return parts.filter(Boolean).join(", ") || "at once";
}

export function readLayer(name: string, layer: Value | undefined): Layer {
    const states = childOf(layer, "states");
    const names = namesIn(states);
    return {
        name,
        start: textOf(childOf(layer, "start")) || (names[0] ?? ""),
        states: names.map((each) => ({ name: each, summary: summaryOf(childOf(states, each)) })),
        transitions: itemsOf(childOf(layer, "transitions")).map((transition, index) => ({
            index,
            from: wordsOf(childOf(transition, "from")),
            to: textOf(childOf(transition, "to")),
            condition: conditionOf(transition),
        })),
    };
}

/** Those that some transition waits for. */
export function eventsOf(file: Value): string[] {
    const layers = valuesOf(childOf(file, "layers"));
    const transitions = layers.flatMap((layer) => itemsOf(childOf(layer, "transitions")));
    return [...new Set(transitions.map((each) => textOf(childOf(each, "on"))))].filter(Boolean);
}

/** Whether some formula reads `character.NAME`. */
export function sensesCharacter(file: Value, name: string): boolean {
    const machine = JSON.stringify([childOf(file, "variables"), childOf(file, "layers")]);
    return new RegExp(`character\\.${name}\\b`).test(machine);
}

/** The span of the points that a variable blends between, if it does. */
export function rangeOf(file: Value, variable: string): [number, number] | undefined {
    const layers = valuesOf(childOf(file, "layers"));
    const places = layers
        .flatMap((layer) => valuesOf(childOf(layer, "states")))
        .flatMap((state) => {
            const axis = [childOf(state, "blend")].flat().indexOf(variable);
            return valuesOf(childOf(state, "points")).flatMap((point) => {
                const at = [isObject(point) ? (point.at ?? null) : point].flat();
                return (isNumbers(at) ? at[axis] : undefined) ?? [];
            });
        });
    return places.length > 1 ? [Math.min(...places), Math.max(...places)] : undefined;
}
