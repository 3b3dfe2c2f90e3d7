// The things that light a level, as a list and as markers over its picture.

import { Aperture, CloudSun, Flame, Flashlight, Globe, Lightbulb, Sun } from "lucide-preact";
import type { Document } from "../../documents/document";
import { toCss } from "../../forms/colors";
import { showNumber } from "../../forms/numbers";
import { labelOf } from "../../forms/types";
import { List } from "../../look";
import { isNumbers } from "../../sjson/value";
import { followDrag, pointIn } from "../../viewport/pointer";
import { meetPlane } from "../../viewport/projection";
import { UP, type Vec3 } from "../../viewport/vectors";
import { type View, useView } from "../../viewport/view";
import { fromWorld, tidy, worldPosition } from "../level/entities/poses";
import { type Source, hasPosition, lightType } from "./sources";

interface SourcesProps {
    sources: readonly Source[];
    selected: Source | undefined;
    onSelect: (source: Source) => void;
}

const ICONS = new Map([
    ["environment", Aperture],
    ["sky", CloudSun],
    ["baked_light", Flame],
    ["reflection_probe", Globe],
    ["directional", Sun],
    ["spot", Flashlight],
]);

/** More would hide the picture, and slow it. */
const MOST_MARKERS = 200;

function SourceIcon({ source }: { source: Source }) {
    const Icon = ICONS.get(lightType(source) ?? source.component) ?? Lightbulb;
    const color = source.node.fields("light").color;
    const tint = isNumbers(color) ? toCss(color) : "white";
    return <Icon style={{ color: source.component === "light" ? tint : "var(--text-dim)" }} />;
}

export function nameOf({ node, component }: Source): string {
    const owner = node.isOwn ? "" : (node.ancestors().find((above) => above.isOwn)?.name ?? "");
    return [owner, node.name || labelOf(component)].filter(Boolean).join(" / ");
}

function summaryOf(source: Source): string {
    const type = lightType(source);
    const intensity = source.node.fields("light").intensity;
    if (type === undefined || typeof intensity !== "number") {
        return type ?? source.component.replace("_", " ");
    }
    return `${showNumber(intensity)} ${type === "directional" ? "lux" : "cd"}`;
}

export function SourceList({ sources, selected, onSelect }: SourcesProps) {
    return (
        <List
            label="Lights"
            items={sources}
            keyOf={({ id }) => id}
            selected={selected?.id}
            onSelect={onSelect}
        >
            {(source) => (
                <>
                    <SourceIcon source={source} />
                    <span class={source.node.path ? "clip fill" : "clip fill dim"}>
                        {nameOf(source)}
                    </span>
                    <span class="faint">{summaryOf(source)}</span>
                </>
            )}
        </List>
    );
}

/** A drag moves a light level with the ground, or with Shift, up and down. */
function dragSource(view: View, level: Document, { node }: Source, press: PointerEvent): void {
    const { element } = view;
    const start = worldPosition(node);
    const projection = view.projection.peek();
    if (!element || !node.path) {
        return;
    }

    const path = [...node.path, "position"];
    followDrag(press.currentTarget as HTMLElement, press, {
        move(event) {
            const ray = projection.ray(pointIn(element, event));
            const facing: Vec3 = [ray.direction[0], 0, ray.direction[2]];
            const hit = meetPlane(ray, start, press.shiftKey ? facing : UP);
            if (hit) {
                const place: Vec3 = press.shiftKey ? [start[0], hit[1], start[2]] : hit;
                level.set(path, tidy(fromWorld(node.parent, place), 2), { gesture: press });
            }
        },
    });
}

export function Markers({
    sources,
    selected,
    onSelect,
    level,
}: SourcesProps & { level: Document }) {
    const view = useView();
    const projection = view.projection.value;
    const { width, height } = view.size.value;

    const visible = sources.filter(hasPosition).flatMap((source) => {
        const point = projection.project(worldPosition(source.node));
        const isInside = point && point.x > 0 && point.x < width && point.y > 0 && point.y < height;
        return isInside ? [{ source, point }] : [];
    });

    function grab(source: Source, press: PointerEvent): void {
        if (press.button === 0 && !press.altKey) {
            press.stopPropagation();
            onSelect(source);
            dragSource(view, level, source, press);
        }
    }

    const shown = visible.filter(({ source }, at) => at < MOST_MARKERS || source === selected);
    return (
        <>
            {shown.map(({ source, point }) => (
                <button
                    key={source.id}
                    type="button"
                    class="lighting-marker"
                    title={`${nameOf(source)}\nDrag to move it; with Shift, up and down`}
                    aria-label={nameOf(source)}
                    aria-pressed={source === selected}
                    tabIndex={-1}
                    style={{ left: point.x, top: point.y }}
                    onPointerDown={(event) => grab(source, event)}
                >
                    <SourceIcon source={source} />
                </button>
            ))}
        </>
    );
}
