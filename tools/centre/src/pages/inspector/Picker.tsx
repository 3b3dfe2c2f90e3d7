import type { Engine } from "../../link/engine";
import { useView } from "../../viewport/view";
import { usePoll } from "../game/poll";
import "./inspector.css";

interface PickerProps {
    engine: Engine;
    entity: number | undefined;
    onPick: (entity: number | undefined) => void;
}

const POLL_MS = 60;

/** Lies over a game's picture. It marks the chosen entity, and a click chooses another. */
export function Picker({ engine, entity, onPick }: PickerProps) {
    const { width, height } = useView().pictureSize.value;
    const locate = () => engine.call<[number, number] | null>("inspect.locate", [entity ?? null]);
    const { value: mark } = usePoll(locate, entity ? POLL_MS : Infinity, [entity]);

    async function pick(event: MouseEvent & { currentTarget: SVGSVGElement }): Promise<void> {
        const toPicture = event.currentTarget.getScreenCTM()?.inverse();
        const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
        if (x >= 0 && y >= 0 && x < width && y < height) {
            onPick((await engine.call<number | null>("inspect.pick", [[x, y]])) ?? undefined);
        }
    }

    return (
        <svg
            class="inspector-picker"
            viewBox={`0 0 ${width} ${height}`}
            onClick={(event) => void pick(event)}
        >
            {mark && <circle cx={mark[0]} cy={mark[1]} r={height / 36} />}
        </svg>
    );
}
