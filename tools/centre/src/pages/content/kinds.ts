// The kinds of file, as the browser sorts and shows them.

import {
    Bone,
    Box,
    Boxes,
    Braces,
    File,
    FileCode,
    Image,
    Languages,
    LayoutPanelTop,
    type LucideIcon,
    Map as MapIcon,
    Palette,
    Sparkles,
    Sun,
    Type,
    Volume2,
    Zap,
} from "lucide-preact";

export interface Kind {
    name: string;
    title: string;
    icon: LucideIcon;
    color: string;
    /** Without their dots, and with spaces between. */
    endings: string;
    /** The engine can draw a picture of it. */
    drawn?: boolean;
}

function kind(name: string, icon: LucideIcon, hue: number, endings: string, drawn = false): Kind {
    const title = name.charAt(0).toUpperCase() + name.slice(1);
    return { name, title, icon, color: `hsl(${hue} 62% 68%)`, endings, drawn };
}

export const kinds: readonly Kind[] = [
    kind("level", MapIcon, 32, "level map bsp", true),
    kind("unit", Boxes, 212, "unit", true),
    kind("model", Box, 182, "gltf glb fbx dae obj x shape blend", true),
    kind("material", Palette, 130, "material", true),
    kind("texture", Image, 356, "png jpg jpeg tga webp hdr dds vtf procedural", true),
    kind("animation", Bone, 88, "animation", true),
    kind("effect", Sparkles, 300, "effect", true),
    kind("font", Type, 250, "ttf otf font", true),
    kind("sound", Volume2, 330, "wav ogg mp3 flac opus sound"),
    kind("script", FileCode, 50, "lua cplus c h"),
    kind("shader", Zap, 270, "shader glsl vert frag comp tesc tese render_config"),
    kind("environment", Sun, 42, "shading_environment"),
    kind("menu", LayoutPanelTop, 196, "menu style atlas"),
    kind("translation", Languages, 160, "po pot"),
    kind("data", Braces, 225, "sjson json import input prop physics_material nav_filter mtl"),
];

const OTHER: Kind = { ...kind("file", File, 0, ""), color: "var(--text-faint)" };

const BY_ENDING = new Map(
    kinds.flatMap((each) => each.endings.split(" ").map((ending) => [ending, each] as const)),
);

export function kindOf(path: string): Kind {
    return BY_ENDING.get(path.slice(path.lastIndexOf(".") + 1).toLowerCase()) ?? OTHER;
}

/** In the order of `kinds`, and within each kind as they were. */
export function sortedByKind(paths: readonly string[]): string[] {
    const groups = new Map<Kind, string[]>([...kinds, OTHER].map((each) => [each, []]));
    paths.forEach((path) => groups.get(kindOf(path))?.push(path));
    return [...groups.values()].flat();
}
