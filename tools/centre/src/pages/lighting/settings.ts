// The settings that a shading environment may give, which the render_config declares.

import { documentAt } from "../../documents/documents";
import { type Declaration, type Literal, declaredField, readComments } from "../../forms/declared";
import type { Group } from "../../forms/GroupedForm";
import { type Field, labelOf } from "../../forms/types";
import { runJsonJob } from "../../link/jobs";
import type { ValueObject } from "../../sjson/value";
import { pages } from "../pages";

interface Setting extends Declaration {
    value: Literal;
    texture: string;
    doc: string;
}

interface Inspected {
    data: { files: string[]; settings: { key: string; setting: Setting }[] };
}

export const DEFAULT_CONFIG = "core/pipelines/forward.render_config";
export const ENVIRONMENT_ENDING = ".shading_environment";

const TITLES = new Map([
    ["adaptation", "Eye adaptation"],
    ["ssao", "Ambient occlusion"],
    ["ssr", "Screen-space reflections"],
    ["taa", "Temporal anti-aliasing"],
    ["grading", "Color grading"],
    ["lut", "Color table"],
]);

const PICTURE_KEYS = ["exposure", "tone_mapper", "dither", "fxaa", "depth_of_field"];

/** A setting with neither a value nor choices is an image. */
function fieldOf(name: string, setting: Setting, comment: string | undefined): Field {
    const doc = setting.doc || comment;
    if (setting.value.count > 0 || setting.choices.length > 0) {
        return { ...declaredField(name, setting.value, setting), doc };
    }

    const extensions = pages.find((page) => page.name === "textures")?.opens;
    return {
        name,
        doc,
        type: { kind: "path", name: "path", extensions },
        default: setting.texture,
    };
}

/** An effect's own name is its strength, and its other settings start with that name. */
function effectGroup(effect: Field, fields: readonly Field[]): Group {
    const prefix = `${effect.name}_`;
    const details = fields
        .filter(({ name }) => name.startsWith(prefix))
        .map((field) => ({ ...field, label: labelOf(field.name.slice(prefix.length)) }));

    const strength = { ...effect, label: effect.type.kind === "bool" ? "On" : "Strength" };
    const title = TITLES.get(effect.name) ?? labelOf(effect.name);
    return { title, fields: [strength, ...details], isMain: effect.name === "bloom" };
}

export async function loadSettings(config: string): Promise<Group[]> {
    const path = config.endsWith(".render_config") ? config : `${config}.render_config`;
    const { data } = await runJsonJob<Inspected>("inspect", [path, "--json"]);
    const comments = await readComments(data.files, ["settings"]);
    const fields = data.settings.map(({ key, setting }) =>
        fieldOf(key, setting, comments.get(key)),
    );

    const isPartOf = (part: Field, effect: Field) => part.name.startsWith(`${effect.name}_`);
    const effects = fields.filter((field) => fields.some((other) => isPartOf(other, field)));
    const loose = fields.filter((one) => !effects.some((all) => all === one || isPartOf(one, all)));

    const picture = loose.filter(({ name }) => PICTURE_KEYS.includes(name));
    const shadows = loose.filter(({ name }) => name.includes("shadow"));
    const others = loose.filter((field) => !picture.includes(field) && !shadows.includes(field));
    return [
        { title: "Picture", fields: picture, isMain: true },
        ...effects
            .filter((effect) => !effects.some((other) => isPartOf(effect, other)))
            .map((effect) => effectGroup(effect, fields)),
        { title: "Shadows", fields: shadows },
        { title: "Other settings", fields: others },
    ];
}

export function environmentFile(name: string): string {
    return name.endsWith(ENVIRONMENT_ENDING) ? name : name + ENVIRONMENT_ENDING;
}

/** What the files that `own` extends say. A component that reads this follows their edits. */
export function inheritedSettings(own: ValueObject): ValueObject {
    const seen = new Set<string>();
    let inherited: ValueObject = {};
    for (let next = own.extend; typeof next === "string" && next !== "" && !seen.has(next);) {
        seen.add(next);
        const base = documentAt(environmentFile(next)).data.value;
        inherited = { ...base, ...inherited };
        next = base.extend;
    }
    return inherited;
}
