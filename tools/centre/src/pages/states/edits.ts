// Edits of a machine's shape. Each is one step to undo, and mends what names the thing it changes.

import type { Document } from "../../documents/document";
import { askName, freeName, namesIn } from "../../documents/names";
import { type KeyPath, type Value, isList } from "../../sjson/value";
import { type Layer, type Selection, layerPath, pathOf, statePath } from "./machine";
import { transitionsPath, variablePath } from "./machine";

function askForNew(document: Document, noun: string, map: KeyPath): Promise<string | undefined> {
    const taken = namesIn(document.get(map));
    return askName({ title: `New ${noun}`, action: "Add", value: freeName(noun, taken), taken });
}

/** Undefined too if the name stays. */
async function askForOther(document: Document, path: KeyPath): Promise<string | undefined> {
    const old = String(path.at(-1));
    const taken = namesIn(document.get(path.slice(0, -1))).filter((name) => name !== old);
    const name = await askName({ title: `Rename ${old}`, action: "Rename", value: old, taken });
    return name === old ? undefined : name;
}

/** Each that asks for a name gives it, unless the user gives up. */
export async function addLayer(document: Document): Promise<string | undefined> {
    const name = await askForNew(document, "layer", ["layers"]);
    if (name !== undefined) {
        document.set(layerPath(name), { states: { rest: {} } });
    }
    return name;
}

export async function renameLayer(document: Document, old: string): Promise<string | undefined> {
    const name = await askForOther(document, layerPath(old));
    if (name !== undefined) {
        document.renameKey(layerPath(old), name);
    }
    return name;
}

export async function addVariable(document: Document): Promise<string | undefined> {
    const name = await askForNew(document, "variable", ["variables"]);
    if (name !== undefined) {
        document.set(variablePath(name), 0);
    }
    return name;
}

/** A state that is named after a clip starts with that clip. */
export async function addState(
    document: Document,
    layer: Layer,
    clips: readonly string[],
): Promise<string | undefined> {
    const name = await askForNew(document, "state", [...layerPath(layer.name), "states"]);
    if (name !== undefined) {
        document.set(statePath(layer.name, name), clips.includes(name) ? name : {});
    }
    return name;
}

/** Gives its index. `from` is undefined for any state. */
export function addTransition(
    document: Document,
    layer: Layer,
    from: string | undefined,
    to: string,
): number {
    const transition: Value = from === undefined ? { to } : { from, to };
    const list = transitionsPath(layer.name);
    if (isList(document.get(list))) {
        document.insert(list, layer.transitions.length, transition);
    } else {
        document.set(list, [transition]);
    }
    return layer.transitions.length;
}

/** In the form that it has: a list, or one text. */
function setWords(document: Document, path: KeyPath, words: string[]): void {
    document.set(path, isList(document.get(path)) ? words : words.join(" "));
}

export async function renameState(
    document: Document,
    layer: Layer,
    old: string,
): Promise<string | undefined> {
    const name = await askForOther(document, statePath(layer.name, old));
    if (name === undefined) {
        return undefined;
    }

    document.transaction(() => {
        const start = [...layerPath(layer.name), "start"];
        document.renameKey(statePath(layer.name, old), name);
        if (document.get(start) === old) {
            document.set(start, name);
        }

        for (const { index, from, to } of layer.transitions) {
            const path = [...transitionsPath(layer.name), index];
            if (to === old) {
                document.set([...path, "to"], name);
            }
            if (from.includes(old)) {
                const renamed = from.map((each) => (each === old ? name : each));
                setWords(document, [...path, "from"], renamed);
            }
        }
    });
    return name;
}

/** The keys whose texts are formulas. */
const FORMULAS = ["when", "blend", "rate", "weight"];

function formulasIn(value: Value | undefined, path: KeyPath): [KeyPath, string][] {
    if (typeof value === "string") {
        const key = path.findLast((each) => typeof each === "string") ?? "";
        const isFormula = path[0] === "variables" ? key === "from" : FORMULAS.includes(key);

        // A state that is only a clip's name has a key of the user's choice.
        return isFormula && path.at(-2) !== "states" ? [[path, value]] : [];
    }
    if (isList(value)) {
        return value.flatMap((item, index) => formulasIn(item, [...path, index]));
    }
    const members = typeof value === "object" && value ? Object.entries(value) : [];
    return members.flatMap(([key, member]) => formulasIn(member, [...path, key]));
}

export async function renameVariable(document: Document, old: string): Promise<string | undefined> {
    const name = await askForOther(document, variablePath(old));
    if (name === undefined) {
        return undefined;
    }

    const renamed = (formula: string) =>
        formula.replace(/[\w.]+/g, (word) => (word === old ? name : word));
    document.transaction(() => {
        document.renameKey(variablePath(old), name);
        const formulas = ["variables", "layers"].flatMap((key) =>
            formulasIn(document.get([key]), [key]),
        );
        document.setAll(formulas.map(([path, formula]) => [path, renamed(formula)]));
    });
    return name;
}

/** Its transitions go too, or one that led only from it would come to lead from any state. */
function removeState(document: Document, layer: Layer, name: string): void {
    document.transaction(() => {
        const start = [...layerPath(layer.name), "start"];
        const removed = [
            statePath(layer.name, name),
            ...(document.get(start) === name ? [start] : []),
        ];

        for (const { index, from, to } of layer.transitions) {
            const path = [...transitionsPath(layer.name), index];
            const others = from.filter((each) => each !== name);
            if (to === name || (from.length > 0 && others.length === 0)) {
                removed.push(path);
            } else if (others.length < from.length) {
                setWords(document, [...path, "from"], others);
            }
        }
        document.removeAll(removed);
    });
}

export function remove(document: Document, layer: Layer, selection: Selection | undefined): void {
    if (selection?.kind === "state") {
        removeState(document, layer, selection.name);
    } else {
        document.remove(pathOf(layer.name, selection));
    }
}
