// What the particle editor knows of an effect's text, and the edits that it makes to its stacks.

import { Aperture, type LucideIcon, Move3d, Palette, Sparkle, Sparkles } from "lucide-preact";
import type { Document } from "../../documents/document";
import { askName, freeName, namesIn } from "../../documents/names";
import { type Schema, type Type, blankCase } from "../../forms/schema";
import { printInline } from "../../sjson/print";
import { type KeyPath, type Value, type ValueObject } from "../../sjson/value";
import { childOf, isList, isObject } from "../../sjson/value";

export interface EffectTypes {
    file: Type;
    system: Type;
    look: Type;
    controller: Type;
}

function fieldType(type: Type | undefined, name: string): Type | undefined {
    return type?.fields?.find((field) => field.name === name)?.type;
}

export function effectTypes(schema: Schema | undefined): EffectTypes | undefined {
    const file = schema?.resources.effect?.source;
    const system = fieldType(file, "systems")?.element;
    const look = fieldType(system, "look");
    const controller = fieldType(system, "controllers")?.element;
    return file && system && look && controller && { file, system, look, controller };
}

export interface Stage {
    title: string;
    icon: LucideIcon;
    kinds: readonly string[];
}

const OTHER: Stage = { title: "Other", icon: Sparkle, kinds: [] };

/** The parts of a particle's life that controllers act on, in their usual order. */
export const STAGES: readonly Stage[] = [
    { title: "Birth", icon: Sparkles, kinds: ["rate", "burst"] },
    { title: "Start", icon: Aperture, kinds: ["box", "sphere", "mesh", "velocity"] },
    { title: "Motion", icon: Move3d, kinds: ["gravity", "drag", "noise", "vortex", "collide"] },
    { title: "Appearance", icon: Palette, kinds: ["size", "color", "spin", "align", "pivot"] },
    OTHER,
];

export function stageOf(kind: string): Stage {
    return STAGES.find(({ kinds }) => kinds.includes(kind)) ?? OTHER;
}

export function kindOf(controller: Value | undefined): string {
    const kind = childOf(controller, "type");
    return typeof kind === "string" ? kind : "controller";
}

/** What is typed in a controller, in a few words. */
export function summaryOf(controller: Value | undefined): string {
    const entries = Object.entries(isObject(controller) ? controller : {});
    const words = entries.flatMap(([key, value]) => {
        if (key === "curve" && isList(value)) {
            return `${value.length} keys`;
        }
        return key === "type" ? [] : `${key.replaceAll("_", " ")} ${printInline(value)}`;
    });
    return words.join(", ");
}

const NEW_SYSTEM: ValueObject = {
    life: [0.8, 1.2],
    controllers: [
        { type: "rate", per_second: 30 },
        { type: "velocity", spread: 20 },
    ],
    look: { type: "billboard", additive: 1 },
};

/** The least that the schema allows would show nothing for these. */
const STARTING_VALUES: Record<string, ValueObject> = {
    rate: { per_second: 30 },
    burst: { count: 30 },
    mesh: { model: "core/models/torus" },
};

export function systemPath(system: string): KeyPath {
    return ["systems", system];
}

export function stackPath(system: string): KeyPath {
    return [...systemPath(system), "controllers"];
}

export function systemNames(document: Document): string[] {
    return namesIn(document.get(["systems"]));
}

export function stackOf(document: Document, system: string): readonly Value[] {
    const stack = document.get(stackPath(system));
    return isList(stack) ? stack : [];
}

/** Puts it after those of its own stage and the earlier ones, and gives its index. */
export function addController(document: Document, system: string, type: Type): number {
    const rank = (kind: string) => STAGES.indexOf(stageOf(kind));
    const stack = stackOf(document, system);
    const index = stack.findLastIndex((each) => rank(kindOf(each)) <= rank(type.name)) + 1;
    const controller = { ...blankCase(type), ...STARTING_VALUES[type.name] };

    if (isList(document.get(stackPath(system)))) {
        document.insert(stackPath(system), index, controller);
    } else {
        document.set(stackPath(system), [controller]);
    }
    return index;
}

/** Each of these three gives the name of the system to select, unless the user gives up. */
export async function addSystem(document: Document): Promise<string | undefined> {
    const taken = systemNames(document);
    const value = freeName("system", taken);
    const name = await askName({ title: "New system", action: "Add", value, taken });
    if (name !== undefined) {
        document.set(systemPath(name), NEW_SYSTEM);
    }
    return name;
}

export async function renameSystem(document: Document, old: string): Promise<string | undefined> {
    const taken = systemNames(document).filter((name) => name !== old);
    const name = await askName({ title: `Rename ${old}`, action: "Rename", value: old, taken });
    if (name !== undefined && name !== old) {
        document.renameKey(systemPath(old), name);
    }
    return name;
}

export function duplicateSystem(document: Document, system: string): string {
    const name = freeName(system, systemNames(document));
    document.duplicate(systemPath(system), name);
    return name;
}
