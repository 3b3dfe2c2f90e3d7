// The things that light a level, as a list and as markers over its picture.

import { Aperture, CloudSun, Flame, Flashlight, Globe, Lightbulb, Sun } from "lucide-preact";
import { toCss } from "../../forms/colors";
import { showNumber } from "../../forms/numbers";
import { labelOf } from "../../forms/types";
import { List } from "../../look";
import { isNumbers } from "../../sjson/value";
import { useView } from "../../viewport/view";
import { worldPosition } from "../level/entities/poses";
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

export function Markers({ sources, selected, onSelect }: SourcesProps) {
    const view = useView();
    const projection = view.projection.value;
    const { width, height } = view.size.value;

    const visible = sources.filter(hasPosition).flatMap((source) => {
        const point = projection.project(worldPosition(source.node));
        const isInside = point && point.x > 0 && point.x < width && point.y > 0 && point.y < height;
        return isInside ? [{ source, point }] : [];
    });

    const shown = visible.filter(({ source }, at) => at < MOST_MARKERS || source === selected);
    return (
        <>
            {shown.map(({ source, point }) => (
                <button
                    key={source.id}
                    type="button"
                    class="lighting-marker"
                    title={nameOf(source)}
                    aria-pressed={source === selected}
                    tabIndex={-1}
                    style={{ left: point.x, top: point.y }}
                    onPointerDown={(event) => event.button === 0 && event.stopPropagation()}
                    onClick={() => onSelect(source)}
                >
                    <SourceIcon source={source} />
                </button>
            ))}
        </>
    );
}
