// How entities are named and pictured in lists and in the viewport.

import { Anchor, Box, Boxes, Camera, Circle, CloudSun, FileCode, Flashlight } from "lucide-preact";
import { Lightbulb, type LucideIcon, Package, PersonStanding, Scan, Sparkles } from "lucide-preact";
import { Aperture, Cuboid, Route, Stamp, Sun, Type, Volume2, Waves } from "lucide-preact";
import type { EntityNode } from "./node";
import { textOf } from "./overrides";

export interface Kind {
    readonly word: string;
    readonly icon: LucideIcon;
    /** Names its colour in the style sheet. */
    readonly tone: "plain" | "solid" | "light" | "camera" | "volume" | "sound" | "unit";
}

const LIGHTS: Readonly<Record<string, Kind>> = {
    point: { word: "point light", icon: Lightbulb, tone: "light" },
    spot: { word: "spot light", icon: Flashlight, tone: "light" },
};

const SUN: Kind = { word: "sun", icon: Sun, tone: "light" };
const UNIT: Kind = { word: "unit", icon: Package, tone: "unit" };
const SOCKET: Kind = { word: "socket", icon: Anchor, tone: "camera" };
const GROUP: Kind = { word: "group", icon: Boxes, tone: "plain" };
const EMPTY: Kind = { word: "entity", icon: Circle, tone: "plain" };

/** The first component that an entity has says what it is. */
const COMPONENTS = new Map<string, Kind>([
    ["mesh", { word: "mesh", icon: Box, tone: "solid" }],
    ["light", SUN],
    ["camera", { word: "camera", icon: Camera, tone: "camera" }],
    ["player_start", { word: "player start", icon: PersonStanding, tone: "camera" }],
    ["character", { word: "character", icon: PersonStanding, tone: "camera" }],
    ["trigger", { word: "trigger", icon: Scan, tone: "volume" }],
    ["water", { word: "water", icon: Waves, tone: "volume" }],
    ["sound", { word: "sound", icon: Volume2, tone: "sound" }],
    ["reverb_zone", { word: "reverb zone", icon: Volume2, tone: "sound" }],
    ["effect", { word: "effect", icon: Sparkles, tone: "light" }],
    ["decal", { word: "decal", icon: Stamp, tone: "solid" }],
    ["sign", { word: "sign", icon: Type, tone: "solid" }],
    ["sky", { word: "sky", icon: CloudSun, tone: "light" }],
    ["environment", { word: "environment", icon: Aperture, tone: "light" }],
    ["reflection_probe", { word: "reflection probe", icon: Aperture, tone: "light" }],
    ["nav_mesh", { word: "navigation mesh", icon: Route, tone: "volume" }],
    ["collider", { word: "collider", icon: Cuboid, tone: "volume" }],
    ["script", { word: "script", icon: FileCode, tone: "plain" }],
    ["cplus", { word: "script", icon: FileCode, tone: "plain" }],
]);

export function componentIcon(component: string): LucideIcon | undefined {
    return COMPONENTS.get(component)?.icon;
}

export function kindOf(node: EntityNode): Kind {
    if (node.role === "socket") {
        return SOCKET;
    }
    if (node.unit !== "") {
        return UNIT;
    }

    for (const [component, kind] of COMPONENTS) {
        if (node.has(component)) {
            return kind === SUN ? (LIGHTS[textOf(node.fields("light").type)] ?? SUN) : kind;
        }
    }
    return node.hasChildren ? GROUP : EMPTY;
}

/** A file's name without its folder or ending. */
export function stemOf(path: string): string {
    return path.replace(/[?|].*/, "").replace(/^.*\/|\.[^./]*$/g, "");
}

/** Its name, or for want of one what it is. */
export function labelOf(node: EntityNode): string {
    if (node.name !== "") {
        return node.name;
    }
    return stemOf(node.unit || textOf(node.fields("mesh").model)) || kindOf(node).word;
}
