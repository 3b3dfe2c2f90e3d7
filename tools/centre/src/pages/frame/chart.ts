// The frame that a game drew last, as `inspect.frame` gives it.

import type { Engine } from "../../link/engine";

export interface Pass {
    index: number;
    name: string;
    layer: string;
    kind: "meshes" | "draw" | "compute" | "transfer";
    status: "runs" | "idle" | "culled" | "off";
    /** If it is off: the condition that does not hold. */
    needs?: string;
    reads: string[];
    writes: string[];
    /** Where the render_config declares it. */
    path: string;
    line: number;
    shaders: string[];
}

export interface Resource {
    name: string;
    lifetime: "screen" | "view" | "viewport" | "shared";
    format: string;
    /** A buffer has none of these. */
    width?: number;
    height?: number;
    mips?: number;
    layers?: number;
    samples?: number;
    /** It holds its memory from this pass to that. */
    first: number;
    last: number;
    bytes: number;
}

export interface Chart {
    config: string;
    size: [number, number];
    bytes: number;
    saved_bytes: number;
    passes: Pass[];
    resources: Resource[];
}

/** What the engine paints a shown target into. It and its passes are no part of the game's frame. */
const SHOWN = "shown target";

export async function readChart(engine: Engine): Promise<Chart> {
    const chart = await engine.call<Chart>("inspect.frame");
    return {
        ...chart,
        passes: chart.passes.filter(({ reads, writes }) => ![...reads, ...writes].includes(SHOWN)),
        resources: chart.resources.filter(({ name }) => name !== SHOWN),
    };
}

/** Of a use such as "bloom:2", or a shader such as "blur.frag?WIDE". */
export const bareName = (word: string) => word.replace(/[:?].*/, "");

export const isImage = (resource: Resource) => resource.width !== undefined;

export function describeResource({
    format,
    width,
    height,
    mips = 1,
    layers = 1,
    samples = 1,
}: Resource): string {
    const facts = [
        width === undefined ? "buffer" : `${width} × ${height} ${format}`,
        mips > 1 && `${mips} mips`,
        layers > 1 && `${layers} layers`,
        samples > 1 && `${samples} samples`,
    ];
    return facts.filter(Boolean).join(", ");
}

export function describeStatus({ status, needs }: Pass): string {
    const reasons = {
        runs: "It runs.",
        idle: "It had nothing to do in this frame.",
        culled: "It is left out, since nothing uses what it writes.",
        off: `It is off. It needs ${needs}.`,
    };
    return reasons[status];
}

/** A target in place of the picture. */
export interface Showing {
    name: string;
    mip: number;
    layer: number;
    channel: string;
    range?: readonly [number, number];
    /** A layer of the render_config. Empty is the end of the frame. */
    after: string;
}

export function showing(name: string, after = ""): Showing {
    return { name, mip: 0, layer: 0, channel: "", after };
}

/** As `render.show` takes it. */
export function showWords(shown: Showing | undefined): string {
    if (!shown) {
        return "off";
    }
    const { name, mip, layer, channel, range, after } = shown;
    const words = [`${name}:${mip}:${layer}`, channel, range?.join(" "), after && `after ${after}`];
    return words.filter(Boolean).join(" ");
}
