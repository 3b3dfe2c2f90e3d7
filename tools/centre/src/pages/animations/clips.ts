// The clips of what is shown: their lengths from the engine, and their sizes from `cirrate inspect`.

import { useEffect, useState } from "preact/hooks";
import { runJsonJob } from "../../link/jobs";
import { closureOf, useGraph } from "../dependencies/graph";
import { stampOf } from "../content/folders";

export interface Clip {
    name: string;
    duration: number;
}

export interface ClipFacts {
    name: string;
    /** Metres a second of root motion. */
    speed: number;
    bytes: number;
    raw_bytes: number;
}

export interface AnimationFacts {
    clips: ClipFacts[];
    clip_bytes: number;
    raw_clip_bytes: number;
    joint_names: string[];
    shape_names: string[];
}

export interface ModelFacts {
    triangles: number;
    vertices: number;
    geometry_bytes: number;
    materials: number;
    bounds: number[];
    lod_triangles?: number[];
}

/** Of the file as it is saved. The last answer stays while another is on its way, or if it fails. */
export function useInspection<Facts>(path: string, options = ""): Facts | undefined {
    const graph = useGraph();
    const [facts, setFacts] = useState<Facts>();
    const inputs = graph ? [...closureOf(graph, path)] : undefined;
    const stamps = inputs?.map(stampOf).join();

    useEffect(() => {
        let isWanted = true;
        if (stamps !== undefined && path !== "") {
            runJsonJob<Facts>("inspect", ["--json", "--", path + options]).then(
                (answer) => isWanted && setFacts(answer),
                () => undefined, // The documents' problems say why.
            );
        }
        return () => (isWanted = false);
    }, [path, options, stamps]);
    return facts;
}
