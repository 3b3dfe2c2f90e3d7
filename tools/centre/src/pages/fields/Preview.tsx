import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { printDocument } from "../../sjson/print";
import { useViewCamera } from "../../viewport/camera";
import { Viewport } from "../../viewport/Viewport";

// These are only ever overrides: no such files are written.
const STAGE = "distance field preview.level";
const PLAIN = "distance field preview.material";
const WALL = "distance field wall.material";

interface PreviewProps {
    engine: Engine;
    field: string;
    /** Without one, it shows the distances themselves. */
    material: string | undefined;
    /** The field's width over its height. */
    aspect: number;
}

/** The material on a board of the field's shape, against a plain wall. */
function stageTexts({ field, material = PLAIN, aspect }: PreviewProps): [string, string][] {
    const [width, height] = aspect > 1 ? [1, 1 / aspect] : [aspect, 1];
    const upright = { rotation: [90, 0, 0] };
    const model = "core/models/plane";

    const board = { ...upright, scale: [width, 1, height], mesh: { model, material } };
    const wall = {
        ...upright,
        position: [0, 0, -0.02],
        scale: 1000,
        mesh: { model, material: WALL },
    };
    return [
        [WALL, printDocument({ unlit: true, base_color: [0.03, 0.036, 0.05] })],
        [PLAIN, printDocument({ unlit: true, alpha: "blend", base_color_texture: field })],
        [STAGE, printDocument({ entities: [board, wall] })],
    ];
}

export function Preview(props: PreviewProps) {
    const { engine, field, material, aspect } = props;
    const [isStaged, setStaged] = useState(false);
    const camera = useViewCamera();
    const latest = useRef(props);
    latest.current = props;

    async function stage(): Promise<void> {
        const texts = stageTexts(latest.current);
        await Promise.all(texts.map((words) => engine.call("content.override", words)));
        setStaged(true);
    }

    function faceBoard(): void {
        camera.set({ target: [0, 0, 0], pitch: 0, yaw: 0, distance: 1.2 });
        camera.placedFor = STAGE;
    }

    // This handler stays ahead of the viewport's, so a new engine has the stage when it is shown.
    useLayoutEffect(() => engine.on("ready", () => void stage()), [engine]);
    useLayoutEffect(() => void stage(), [engine, field, material, aspect]);
    useLayoutEffect(faceBoard, [field]);

    return isStaged ? (
        <Viewport engine={engine} show={STAGE} camera={camera} onFrame={faceBoard} />
    ) : null;
}
