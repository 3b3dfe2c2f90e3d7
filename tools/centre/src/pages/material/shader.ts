// The keys that a shader gives its materials, as the groups of a form.

import { openDocument } from "../../documents/documents";
import { type Declaration, type Literal, declaredField, readComments } from "../../forms/declared";
import type { Group } from "../../forms/GroupedForm";
import type { Field, Schema, Type } from "../../forms/types";
import { runJsonJob } from "../../link/jobs";
import { type Value, type ValueObject, childOf } from "../../sjson/value";

interface Inspected {
    data: {
        parameters: (Declaration & { key: string; initial: Literal })[];
        textures: { key: string; usage: string; image: string; part: string }[];
    };
}

export const STANDARD_SHADER = "core/shaders/standard.shader";

/** The built-in shaders' keys, in the order shown. A project's own come before these. */
const GROUPS: readonly [title: string, keys: string][] = [
    [
        "Color and finish",
        "textures base_color base_color_texture metallic roughness metallic_roughness_texture",
    ],
    ["Emission", "emissive emissive_strength emissive_texture unlit"],
    ["Transparency", "alpha alpha_cutoff double_sided translucency decal"],
    [
        "Normals and relief",
        "normal_texture normal_scale height_texture height_scale relief occlusion_texture occlusion_strength",
    ],
    [
        "Highlights and reflection",
        "specular specular_texture reflection reflection_texture mask_channel matte specular_antialiasing",
    ],
    [
        "Mapping and motion",
        "mapping scroll warp warp_speed frames frame_rate second_texture bounds_margin",
    ],
    ["Detail", "detail_color_texture detail_normal_texture detail_strength detail_distance"],
    [
        "Sky",
        "sky sky_front sky_back sky_left sky_right sky_top sky_bottom second_scroll cloud_scale",
    ],
];

function withEnding(shader: string): string {
    return shader.endsWith(".shader") ? shader : `${shader}.shader`;
}

/** The shader, and then each that it extends. */
async function lineageOf(shader: string): Promise<string[]> {
    const paths: string[] = [];
    let next: unknown = shader;
    while (typeof next === "string" && !paths.includes(withEnding(next))) {
        paths.push(withEnding(next));
        next = (await openDocument(withEnding(next))).data.peek().extend;
    }
    return paths;
}

export interface ShaderKeys {
    readonly inspected: Inspected["data"];
    readonly comments: ReadonlyMap<string, string>;
}

export async function loadShaderKeys(shader: string): Promise<ShaderKeys> {
    const [{ data }, comments] = await Promise.all([
        runJsonJob<Inspected>("inspect", [withEnding(shader), "--json"]),
        lineageOf(shader).then((paths) => readComments(paths, ["parameters", "textures"])),
    ]);
    return { inspected: data, comments };
}

/** Where these are left out the image's import settings hold, so they have no default to show. */
const FROM_IMPORT_SETTINGS = ["filter", "wrap"];

/** The compiler finds a texture's `image` by itself, so the schema does not call that a path. */
function takingFiles(texture: Type, extensions: readonly string[] | undefined): Type {
    const fields = texture.fields?.map((field): Field => {
        if (field.name === "image") {
            return { ...field, type: { kind: "path", name: "path", extensions } };
        }
        return FROM_IMPORT_SETTINGS.includes(field.name) ? { ...field, default: undefined } : field;
    });
    return { ...texture, fields };
}

function fieldsOf({ inspected, comments }: ShaderKeys, { resources }: Schema): Field[] {
    // Every texture is typed as the set is.
    const set = resources.material?.source?.fields?.find(({ name }) => name === "textures");
    if (!set) {
        return [];
    }

    const type = takingFiles(set.type, resources.texture?.extensions);
    const declared = [
        ...inspected.parameters.map((one) => declaredField(one.key, one.initial, one)),
        ...inspected.textures.map(({ key, image }) => ({
            name: key,
            type,
            default: image || undefined,
        })),
    ].map((field): Field => ({ ...field, doc: comments.get(field.name) }));

    const setField = { ...set, label: "Texture set", type: takingFiles(set.type, [".procedural"]) };
    const takesSet = inspected.textures.some(({ part }) => part !== "none");
    return takesSet ? [setField, ...declared] : declared;
}

export function groupsOf(keys: ShaderKeys, schema: Schema): Group[] {
    const fields = fieldsOf(keys, schema);
    const stock = GROUPS.map(([title, names], index) => ({
        title,
        fields: names.split(" ").flatMap((name) => fields.filter((field) => field.name === name)),
        isMain: index < 2,
    }));

    const own = fields.filter((field) => !stock.some((group) => group.fields.includes(field)));
    return [{ title: "Parameters", fields: own, isMain: true }, ...stock];
}

/** A texture set fills the slots that have a part, and its finish is multiplied by 1. */
export function impliedBySet({ inspected }: ShaderKeys, set: Value | undefined): ValueObject {
    const image = childOf(set, "image") ?? set;
    if (typeof image !== "string" || image === "") {
        return {};
    }

    const slots = inspected.textures.filter(({ part }) => part !== "none");
    return {
        ...Object.fromEntries(slots.map(({ key }) => [key, image])),
        roughness: 1,
        metallic: 1,
    };
}
