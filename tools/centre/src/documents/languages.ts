// Which language a file is written in, by its name.

export type Language = "sjson" | "lua" | "glsl" | "cplus" | "c" | "markup" | "plain";

const ENDINGS: readonly [Language, string][] = [
    ["sjson", "sjson json import track level unit prop material shader procedural render_config"],
    ["sjson", "shading_environment view_texture effect animation state_machine shape sound"],
    ["sjson", "physics_material nav_filter input style atlas font distance_field"],
    ["markup", "menu xml svg"],
    ["lua", "lua"],
    ["glsl", "glsl vert frag comp tesc tese"],
    ["cplus", "cplus"],
    ["c", "c h"],
];

export function languageOf(path: string): Language {
    const ending = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
    return ENDINGS.find(([, endings]) => endings.split(" ").includes(ending))?.[0] ?? "plain";
}
