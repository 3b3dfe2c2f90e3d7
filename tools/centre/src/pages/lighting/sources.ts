// The entities that light a level, and new ones to add to it.

import type { ValueObject } from "../../sjson/value";
import type { Vec3 } from "../../viewport/vectors";
import type { EntityNode } from "../level/entities/node";

/** In the order that they are listed. */
export const LIGHTING_COMPONENTS = [
    "environment",
    "sky",
    "baked_light",
    "light",
    "reflection_probe",
];

export interface Source {
    readonly id: string;
    readonly node: EntityNode;
    readonly component: string;
}

function collect(node: EntityNode, found: Source[]): Source[] {
    for (const child of node.children.filter(({ isRemoved }) => !isRemoved)) {
        for (const component of LIGHTING_COMPONENTS.filter((name) => child.has(name))) {
            found.push({ id: `${child.id} ${component}`, node: child, component });
        }
        if (child.hasChildren) {
            collect(child, found);
        }
    }
    return found;
}

export function sourcesOf(root: EntityNode): Source[] {
    const rank = ({ component }: Source) => LIGHTING_COMPONENTS.indexOf(component);
    return collect(root, []).sort((left, right) => rank(left) - rank(right));
}

export function lightType({ node, component }: Source): string | undefined {
    const type = node.fields("light").type;
    return component !== "light" ? undefined : typeof type === "string" ? type : "directional";
}

export function hasPosition(source: Source): boolean {
    return source.component === "reflection_probe" || /point|spot/.test(lightType(source) ?? "");
}

export interface Recipe {
    readonly title: string;
    readonly component: string;
    /** A level has a use for only one. */
    readonly isSingle?: boolean;
    readonly make: (position: Vec3) => ValueObject;
}

export const RECIPES: readonly Recipe[] = [
    {
        title: "Sun",
        component: "light",
        make: () => ({
            name: "sun",
            rotation: [-50, 30, 0],
            light: { type: "directional", shadows: true },
        }),
    },
    {
        title: "Point light",
        component: "light",
        make: (position) => ({
            name: "lamp",
            position,
            light: { type: "point", intensity: 20, range: 10 },
        }),
    },
    {
        title: "Spot light",
        component: "light",
        make: (position) => ({
            name: "spot",
            position,
            rotation: [-90, 0, 0],
            light: { type: "spot", intensity: 40, range: 12, inner_angle: 20, outer_angle: 35 },
        }),
    },
    {
        title: "Reflection probe",
        component: "reflection_probe",
        make: (position) => ({ name: "probe", position, reflection_probe: {} }),
    },
    { title: "Sky", component: "sky", isSingle: true, make: () => ({ name: "sky", sky: {} }) },
    {
        title: "Shading environment",
        component: "environment",
        isSingle: true,
        make: () => ({ name: "look", environment: {} }),
    },
    {
        title: "Baked light",
        component: "baked_light",
        isSingle: true,
        make: () => ({ name: "bake", baked_light: {} }),
    },
];
