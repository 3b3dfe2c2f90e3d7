// Every tool. The one called NAME is the default export of pages/NAME/Page.tsx, at #/NAME.

import {
    Activity,
    BookOpen,
    Box,
    Clapperboard,
    FileCode,
    FolderOpen,
    Hammer,
    History,
    House,
    Image,
    Languages,
    Layers,
    type LucideIcon,
    Map,
    MonitorSmartphone,
    Network,
    Palette,
    ScanSearch,
    Sparkles,
    SquareTerminal,
    Sun,
    Type,
    Workflow,
} from "lucide-preact";

export const groups = ["Project", "Content", "System"] as const;

export interface Page {
    name: string;
    title: string;
    group: (typeof groups)[number];
    icon: LucideIcon;
    summary: string;
    /** The endings of the files that it edits, which it is given as `?path=`. */
    opens?: string[];
}

export const pages: Page[] = [
    {
        name: "centre",
        title: "Tool centre",
        group: "Project",
        icon: House,
        summary: "Choose a project, run it, attach to a game.",
    },
    {
        name: "content",
        title: "Content browser",
        group: "Project",
        icon: FolderOpen,
        summary: "Find, make and rename files.",
    },
    {
        name: "text",
        title: "Text editor",
        group: "Project",
        icon: FileCode,
        summary: "Edit any file, with errors in place.",
    },
    {
        name: "build",
        title: "Build",
        group: "Project",
        icon: Hammer,
        summary: "Compile and test, and follow errors to their lines.",
    },
    {
        name: "machines",
        title: "Games and machines",
        group: "Project",
        icon: MonitorSmartphone,
        summary: "Mirror edits to several games, here or elsewhere.",
    },
    {
        name: "manual",
        title: "Manual",
        group: "Project",
        icon: BookOpen,
        summary: "Read and search the engine's manual.",
    },
    {
        name: "level",
        title: "Level editor",
        group: "Content",
        icon: Map,
        summary: "Place, move and group entities, then play.",
        opens: [".level"],
    },
    {
        name: "unit",
        title: "Unit editor",
        group: "Content",
        icon: Box,
        summary: "Components, children, sockets and colliders.",
        opens: [".unit"],
    },
    {
        name: "material",
        title: "Material editor",
        group: "Content",
        icon: Palette,
        summary: "Colours, textures and shader settings.",
        opens: [".material"],
    },
    {
        name: "lighting",
        title: "Lighting editor",
        group: "Content",
        icon: Sun,
        summary: "Lights and the shading environment.",
        opens: [".shading_environment"],
    },
    {
        name: "particles",
        title: "Particle editor",
        group: "Content",
        icon: Sparkles,
        summary: "Controllers and curves, with a live preview.",
        opens: [".effect"],
    },
    {
        name: "states",
        title: "State machine editor",
        group: "Content",
        icon: Workflow,
        summary: "A graph of states that shows the live one.",
        opens: [".animation"],
    },
    {
        name: "textures",
        title: "Texture manager",
        group: "Content",
        icon: Image,
        summary: "Import settings, previews and sizes.",
        opens: [".png", ".jpg", ".jpeg", ".tga", ".webp", ".hdr", ".dds", ".vtf"],
    },
    {
        name: "animations",
        title: "Animation manager",
        group: "Content",
        icon: Clapperboard,
        summary: "Clips, their events and their sizes.",
        opens: [".gltf", ".glb", ".fbx", ".dae", ".x", ".obj", ".blend"],
    },
    {
        name: "localiser",
        title: "Localiser",
        group: "Content",
        icon: Languages,
        summary: "Every text in every language, and what is missing.",
    },
    {
        name: "fields",
        title: "Distance-field maker",
        group: "Content",
        icon: Type,
        summary: "Fonts and shapes that stay sharp at any size.",
        opens: [".distance_field"],
    },
    {
        name: "console",
        title: "Console",
        group: "System",
        icon: SquareTerminal,
        summary: "A game's log, variables and IDs.",
    },
    {
        name: "profiler",
        title: "Profiler",
        group: "System",
        icon: Activity,
        summary: "Where each frame's time goes.",
    },
    {
        name: "inspector",
        title: "Inspector",
        group: "System",
        icon: ScanSearch,
        summary: "Read and change a running game's entities.",
    },
    {
        name: "timeline",
        title: "Timeline",
        group: "System",
        icon: History,
        summary: "Scrub a game backwards, and resume from there.",
    },
    {
        name: "frame",
        title: "Shader and frame tool",
        group: "System",
        icon: Layers,
        summary: "Edit shaders; see each pass and target.",
        opens: [".frag", ".vert", ".comp", ".glsl", ".shader", ".render_config"],
    },
    {
        name: "dependencies",
        title: "Dependency checker",
        group: "System",
        icon: Network,
        summary: "Who uses what, and what is missing or unused.",
    },
];
