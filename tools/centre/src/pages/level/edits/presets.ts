// What the Add menu offers.

import { Box, Camera, Car, Circle, CircleDashed, Cone, Cuboid, Cylinder, Eye } from "lucide-preact";
import { CloudSun, Flashlight, Lightbulb, type LucideIcon, PersonStanding } from "lucide-preact";
import { Scan, Square, Sun, Type, Volume2 } from "lucide-preact";
import type { ValueObject } from "../../../sjson/value";

export interface Preset {
    readonly label: string;
    readonly icon: LucideIcon;
    readonly entity: ValueObject;
    /** The metres above the surface that it is put at. */
    readonly lift?: number;
}

function solid(label: string, icon: LucideIcon, collider: ValueObject): Preset {
    const name = label.toLowerCase();
    return { label, icon, entity: { name, mesh: { model: `core/models/${name}` }, collider } };
}

const SOLIDS: readonly Preset[] = [
    solid("Cube", Box, {}),
    solid("Sphere", Circle, { shape: "sphere" }),
    solid("Cylinder", Cylinder, { shape: "cylinder" }),
    solid("Cone", Cone, { shape: "convex" }),
];

const FLOOR: Preset = {
    label: "Floor",
    icon: Square,
    lift: -0.5,
    entity: {
        name: "floor",
        scale: [20, 1, 20],
        mesh: { model: "core/models/cube", material: "core/materials/grid.material" },
        collider: {},
    },
};

const LAMPS: readonly Preset[] = [
    {
        label: "Point light",
        icon: Lightbulb,
        lift: 2,
        entity: { name: "light", light: { type: "point", intensity: 20, range: 8 } },
    },
    {
        label: "Spot light",
        icon: Flashlight,
        lift: 3,
        entity: {
            name: "spot",
            rotation: [-90, 0, 0],
            light: { type: "spot", intensity: 60, range: 10, outer_angle: 35 },
        },
    },
];

const DAYLIGHT: readonly Preset[] = [
    {
        label: "Sun",
        icon: Sun,
        lift: 4,
        entity: {
            name: "sun",
            rotation: [-50, 30, 0],
            light: { type: "directional", shadows: true },
        },
    },
    { label: "Sky", icon: CloudSun, lift: 5, entity: { name: "sky", sky: { atmosphere: true } } },
];

const PLAYERS: readonly Preset[] = [
    {
        label: "First-person player",
        icon: Eye,
        entity: { name: "player", unit: "core/units/first_person.unit" },
    },
    {
        label: "Third-person player",
        icon: PersonStanding,
        entity: { name: "player", unit: "core/units/third_person.unit" },
    },
    { label: "Car", icon: Car, lift: 0.6, entity: { name: "car", unit: "core/units/car.unit" } },
];

const OTHERS: readonly Preset[] = [
    { label: "Camera", icon: Camera, lift: 1.6, entity: { name: "camera", camera: {} } },
    {
        label: "Trigger",
        icon: Scan,
        lift: 1,
        entity: { name: "trigger", trigger: { size: [2, 2, 2] } },
    },
    { label: "Collider", icon: Cuboid, lift: 0.5, entity: { name: "collider", collider: {} } },
    {
        label: "Sound",
        icon: Volume2,
        lift: 1,
        entity: { name: "sound", sound: { file: "core/sounds/wind.ogg" } },
    },
    { label: "Sign", icon: Type, lift: 1.5, entity: { name: "sign", sign: { text: "Sign" } } },
    { label: "Empty entity", icon: CircleDashed, entity: { name: "entity" } },
];

export function presetGroups(isUnit: boolean): (readonly Preset[])[] {
    if (isUnit) {
        return [SOLIDS, LAMPS, OTHERS];
    }
    return [[FLOOR, ...SOLIDS], [...DAYLIGHT, ...LAMPS], PLAYERS, OTHERS];
}
