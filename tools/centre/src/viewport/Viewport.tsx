// An engine's picture, with a camera to steer and things to pick. It fills its place.
//
//     <Viewport engine={engine} show="stone.material" />
//
// Its children are drawn over the picture, and `useView` tells them where things are.

import { Focus, Mouse, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Engine } from "../link/engine";
import { Button, Empty, useSize } from "../look";
import type { KeyPath } from "../sjson/value";
import { type ViewCamera, useViewCamera } from "./camera";
import { Compass } from "./Compass";
import { type PointerActions, Steering } from "./steering";
import { type Hit, type Shown, View, ViewContext } from "./view";
import "./viewport.css";

export interface ViewportProps {
    engine: Engine;
    /** The file to stage. With none, it only shows the pictures of a running game. */
    show?: string | undefined;
    /** What a material is put on. */
    model?: string | undefined;
    /** For a tool that moves it too. */
    camera?: ViewCamera;
    /** Called after each staging, so also when the engine has started again. */
    onShown?: (shown: Shown, view: View) => void;
    onPick?: (hit: Hit | null, event: MouseEvent) => void;
    onPickBox?: (paths: KeyPath[], event: MouseEvent) => void;
    /** A click of the right button. */
    onMenu?: (event: MouseEvent) => void;
    /** What F does, in place of framing all that is shown. */
    onFrame?: () => unknown;
    /** Buttons for its corner. */
    tools?: ComponentChildren;
    children?: ComponentChildren;
}

const CONTROLS = [
    "Orbit: middle button, or Alt and the left one",
    "Pan: the same, with Shift",
    "Zoom: wheel",
    "Fly: hold the right button, with W A S D Q E; the wheel sets the speed",
].join("\n");

function pointerActions(view: View, { onPick, onPickBox, onMenu }: ViewportProps): PointerActions {
    return {
        click: (point, event) =>
            void (onPick && view.pick(point).then((hit) => onPick(hit, event))),
        box:
            onPickBox &&
            ((from, to, event) => void view.pickBox(from, to).then((all) => onPickBox(all, event))),
        menu: onMenu,
    };
}

function SelectionBox({ steering }: { steering: Steering }) {
    const corners = steering.box.value;
    if (!corners) {
        return null;
    }

    const [from, to] = corners;
    const style = {
        left: Math.min(from.x, to.x),
        top: Math.min(from.y, to.y),
        width: Math.abs(to.x - from.x),
        height: Math.abs(to.y - from.y),
    };
    return <div class="viewport-box" style={style} />;
}

function Status({ view }: { view: View }) {
    const { engine } = view;
    const state = engine.state.value;
    const failure = state === "failed" ? engine.failure.value : view.failure.value;

    if (failure !== "") {
        const again = state === "failed" && <Button onClick={() => engine.restart()}>Retry</Button>;
        return (
            <div class="viewport-cover" onPointerDown={(event) => event.stopPropagation()}>
                <Empty icon={TriangleAlert} title="There is no picture" actions={again}>
                    {failure}
                </Empty>
            </div>
        );
    }
    if (state === "ready" && view.hasPicture.value) {
        return null;
    }

    const starting = view.hasPicture.value ? "Starting the engine again…" : "Starting the engine…";
    return <div class="viewport-notice">{state === "ended" ? "It has ended." : starting}</div>;
}

export function Viewport(props: ViewportProps) {
    const { engine, show, model } = props;
    const ownCamera = useViewCamera();
    const camera = props.camera ?? ownCamera;
    const view = useMemo(() => new View(engine, camera), [engine, camera]);
    const steering = useMemo(() => new Steering(view), [view]);
    const element = useRef<HTMLDivElement>(null);
    const canvas = useRef<HTMLCanvasElement>(null);
    const size = useSize(element);
    const latest = useRef(props);
    latest.current = props;

    useLayoutEffect(() => {
        view.element = element.current;
        view.size.value = size;
    }, [view, size]);

    // In this order, so that the first picture is of the right size and thing.
    const isStaged = show !== undefined;
    useEffect(() => (isStaged ? view.steer() : undefined), [view, isStaged]);
    useEffect(() => {
        const onShown = (shown: Shown) => latest.current.onShown?.(shown, view);
        return show === undefined ? undefined : view.show(show, model, onShown);
    }, [view, show, model]);

    const isReady = !isStaged || view.shown.value !== undefined;
    useEffect(() => {
        return isReady && canvas.current ? view.stream(canvas.current) : undefined;
    }, [view, isReady]);
    useEffect(() => () => steering.stop(), [steering]);

    const isSteered = view.isSteered.value;
    return (
        <div
            class="viewport"
            ref={element}
            tabIndex={0}
            role="application"
            aria-label="Viewport"
            aria-busy={!view.hasPicture.value}
            onPointerDown={(event) => {
                if (isSteered) {
                    steering.press(event.currentTarget, event, pointerActions(view, props));
                }
            }}
            onWheel={isSteered ? (event) => steering.wheel(event) : undefined}
            onContextMenu={(event) => event.preventDefault()}
        >
            <canvas ref={canvas} />
            <ViewContext.Provider value={view}>
                {view.hasPicture.value && view.size.value.height > 0 && props.children}
                {isSteered && <Compass />}
            </ViewContext.Provider>
            <SelectionBox steering={steering} />
            <div class="viewport-tools" onPointerDown={(event) => event.stopPropagation()}>
                {props.tools}
                {isSteered && (
                    <>
                        <Button
                            icon={Focus}
                            title="Frame"
                            shortcut="F"
                            onClick={props.onFrame ?? (() => view.frame())}
                        />
                        <span class="viewport-help" title={CONTROLS}>
                            <Mouse />
                        </span>
                    </>
                )}
            </div>
            <Status view={view} />
        </div>
    );
}
