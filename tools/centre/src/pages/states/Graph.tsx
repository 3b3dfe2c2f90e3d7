// One layer as a graph, with the state that it is in lit up.

import { useSignal } from "@preact/signals";
import { Flag, Maximize } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Document } from "../../documents/document";
import { Button, classes, useSize } from "../../look";
import { sameValue, startsWith } from "../../sjson/value";
import { followDrag, pointIn } from "../../viewport/pointer";
import type { Point } from "../../viewport/projection";
import { type Box, type Layout, type Link, layOut } from "./layout";
import { type Layer, type Selection, pathOf } from "./machine";
import type { Rehearsal } from "./rehearsal";

interface GraphProps {
    document: Document;
    layer: Layer;
    rehearsal: Rehearsal;
    selection: Selection | undefined;
    onSelect: (selection: Selection | undefined) => void;
    onMenu: (selection: Selection | undefined, event: MouseEvent) => void;
    /** `from` is undefined for any state. */
    onConnect: (from: string | undefined, to: string) => void;
}

/** Takes the layout's points to the element's. */
interface Placing extends Point {
    scale: number;
}

const ZOOM_RANGE = [0.2, 2] as const;

function fitted(layout: Layout, { width, height }: { width: number; height: number }): Placing {
    const fit = Math.min(width / layout.width, height / layout.height, 1.15);
    const scale = Math.max(fit, ZOOM_RANGE[0]);
    return {
        x: (width - layout.width * scale) / 2,
        y: (height - layout.height * scale) / 2,
        scale,
    };
}

function zoomed(placing: Placing, about: Point, wheel: number): Placing {
    const [least, most] = ZOOM_RANGE;
    const scale = Math.min(Math.max(placing.scale * Math.exp(-wheel / 600), least), most);
    const change = scale / placing.scale;
    return {
        x: about.x - (about.x - placing.x) * change,
        y: about.y - (about.y - placing.y) * change,
        scale,
    };
}

function styleOf(box: Box | undefined) {
    return box && { left: box.x, top: box.y, width: box.width, height: box.height };
}

/** It alone follows each frame of the preview. */
function LiveMark({ layout, layer, rehearsal }: GraphProps & { layout: Layout }) {
    const live = rehearsal.status.value?.layers[layer.name];
    const box = live && layout.states.get(live.state);
    return box ? (
        <div class="states-live" style={styleOf(box)} role="status" aria-label={`In ${live.state}`}>
            <span style={{ width: `${100 * live.phase}%` }} />
        </div>
    ) : null;
}

function Links({ layout, selection }: { layout: Layout; selection: Selection | undefined }) {
    const touched = layout.links.filter((link) =>
        selection?.kind === "transition"
            ? link.transition === selection.index
            : selection?.kind === "state" && link.state === selection.name,
    );
    const isLit = (link: Link) =>
        touched.some(
            (one) =>
                one === link ||
                (one.transition === link.transition && one.arrives !== link.arrives),
        );

    return (
        <>
            <marker
                id="states-arrow"
                viewBox="0 0 8 8"
                refX="7"
                refY="4"
                markerWidth="8"
                markerHeight="8"
                markerUnits="userSpaceOnUse"
                orient="auto"
            >
                <path d="M0 0.5 L8 4 L0 7.5 Z" />
            </marker>
            {layout.links.map((link) => (
                <path
                    class={classes("states-link", link.arrives && "arrives", isLit(link) && "lit")}
                    d={link.path}
                />
            ))}
        </>
    );
}

export function Graph(props: GraphProps) {
    const { document, layer, rehearsal, selection, onSelect, onMenu, onConnect } = props;
    const element = useRef<HTMLDivElement>(null);
    const size = useSize(element);
    const layout = useMemo(() => layOut(layer), [JSON.stringify(layer)]);
    const [steered, steer] = useState<Placing>();
    const placing = steered ?? fitted(layout, size);
    const wire = useSignal<string | undefined>(undefined);

    function pan(press: PointerEvent & { currentTarget: HTMLElement }): void {
        if (press.button === 2 || (press.target as Element).closest("button")) {
            return;
        }

        let moved = placing;
        followDrag(press.currentTarget, press, {
            move(_, change) {
                moved = { ...moved, x: moved.x + change.x, y: moved.y + change.y };
                steer(moved);
            },
            end: (_, hasMoved) => void (hasMoved || onSelect(undefined)),
        });
    }

    function connect(press: PointerEvent & { currentTarget: HTMLElement }, from?: string): void {
        const box = from === undefined ? layout.any : layout.states.get(from);
        const sheet = element.current;
        if (!box || !sheet || press.button !== 0 || document.readOnly) {
            return;
        }

        followDrag(press.currentTarget, press, {
            move(event) {
                const at = pointIn(sheet, event);
                const [x, y] = [
                    (at.x - placing.x) / placing.scale,
                    (at.y - placing.y) / placing.scale,
                ];
                wire.value = `M${box.x + box.width / 2} ${box.y + box.height / 2} L${x} ${y}`;
            },
            end(event, hasMoved) {
                wire.value = undefined;
                const under =
                    event && window.document.elementFromPoint(event.clientX, event.clientY);
                const to = under?.closest<HTMLElement>("[data-state]")?.dataset.state;
                if (hasMoved && to !== undefined && to !== from) {
                    onConnect(from, to);
                }
            },
        });
    }

    /** What the box of a state and that of a transition have in common. */
    function choosing(own: Selection, box: Box | undefined, text: string) {
        const path = pathOf(layer.name, own);
        const problems = document.problems.value.filter(
            ({ keyPath }) => keyPath && startsWith(keyPath, path),
        );
        return {
            type: "button" as const,
            style: styleOf(box),
            title: [text, ...problems.map(({ message }) => message)].join("\n"),
            "aria-pressed": sameValue(own, selection),
            "data-severity": problems.map(({ severity }) => severity).sort()[0],
            // A drag that makes a transition ends in a click, which must not take its selection.
            onPointerDownCapture: () => onSelect(own),
            onFocus: () => onSelect(own),
            onContextMenu(event: MouseEvent) {
                event.stopPropagation();
                onMenu(own, event);
            },
        };
    }

    const transform = `translate(${placing.x}px, ${placing.y}px) scale(${placing.scale})`;
    return (
        <div
            class="states-graph"
            ref={element}
            role="group"
            aria-label="Graph"
            onPointerDown={pan}
            onWheel={(event) =>
                steer(zoomed(placing, pointIn(event.currentTarget, event), event.deltaY))
            }
            onContextMenu={(event) => onMenu(undefined, event)}
        >
            <div class="states-sheet" style={{ transform }}>
                <svg>
                    <Links layout={layout} selection={selection} />
                    {wire.value && <path class="states-link arrives lit" d={wire.value} />}
                </svg>
                <button
                    type="button"
                    class="states-state states-any"
                    style={styleOf(layout.any)}
                    title="Drag from here to a state, for a transition from any other"
                    onPointerDown={(press) => connect(press)}
                >
                    Any state
                </button>
                {layer.states.map(({ name, summary }) => (
                    <button
                        key={name}
                        {...choosing(
                            { kind: "state", name },
                            layout.states.get(name),
                            "Drag to another state for a transition. Double-click to go here.",
                        )}
                        class="states-state"
                        aria-label={`State ${name}`}
                        data-state={name}
                        onPointerDown={(press) => connect(press, name)}
                        onDblClick={() => void rehearsal.go(layer.name, name)}
                    >
                        <strong>
                            <span class="clip">{name}</span>
                            {name === layer.start && <Flag aria-label="The start" />}
                        </strong>
                        <span class="clip">{summary}</span>
                    </button>
                ))}
                {layer.transitions.map(({ index, to, condition }) => (
                    <button
                        key={index}
                        {...choosing(
                            { kind: "transition", index },
                            layout.transitions[index],
                            condition,
                        )}
                        class="states-transition"
                        aria-label={`Transition ${index + 1} to ${to}`}
                    >
                        <b>{index + 1}</b>
                        <span>{condition}</span>
                    </button>
                ))}
                <LiveMark {...props} layout={layout} />
            </div>
            <div class="states-corner">
                <span class="faint">Drag from one state to another for a transition.</span>
                <Button
                    icon={Maximize}
                    title="Fit the graph"
                    shortcut="Home"
                    onClick={() => steer(undefined)}
                />
            </div>
        </div>
    );
}
