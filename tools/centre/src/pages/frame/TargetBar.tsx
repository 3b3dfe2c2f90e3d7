import { type Choice, Select, Spacer, Toolbar } from "../../look";
import {
    type Chart,
    describeResource,
    isImage,
    type Resource,
    type Showing,
    showing,
} from "./chart";

interface TargetBarProps {
    chart: Chart | undefined;
    shown: Showing | undefined;
    onShow: (shown: Showing | undefined) => void;
}

const WHITES = [0.01, 0.1, 1, 4, 16, 64, 256, 1024];

function numbered(noun: string, count: number): Choice<number>[] {
    return Array.from({ length: count }, (_, index) => [index, `${noun} ${index}`]);
}

function channelsOf({ format }: Resource): Choice<string>[] {
    if (format.startsWith("D")) {
        return [["", "Depth"], ...(format.endsWith("S8") ? [["stencil", "Stencil"] as const] : [])];
    }
    return [
        ["", "RGB"],
        ["r", "Red"],
        ["g", "Green"],
        ["b", "Blue"],
        ["a", "Alpha"],
    ];
}

function rangeOf(text: string): Showing["range"] {
    const [low, high] = text.split(",").map(Number);
    return low === undefined || high === undefined ? undefined : [low, high];
}

function Options({
    chart,
    shown,
    resource,
    onShow,
}: {
    chart: Chart;
    shown: Showing;
    resource: Resource;
    onShow: (shown: Showing) => void;
}) {
    const { mips = 1, layers = 1 } = resource;
    const alter = (changes: Partial<Showing>) => onShow({ ...shown, ...changes });
    const moments = [...new Set(chart.passes.map(({ layer }) => layer))];
    const ranges = [[-1, 1], ...WHITES.map((white) => [0, white])];

    return (
        <>
            <Select
                title="When"
                value={shown.after}
                choices={[
                    ["", "At the end"],
                    ...moments.map((layer) => [layer, `After ${layer}`] as const),
                ]}
                onChange={(after) => alter({ after })}
            />
            <Select
                title="Channel"
                value={shown.channel}
                choices={channelsOf(resource)}
                onChange={(channel) => alter({ channel })}
            />
            <Select
                title="From black to white"
                value={shown.range?.join() ?? ""}
                choices={[
                    ["", "Usual range"],
                    ...ranges.map((range) => [range.join(), range.join(" to ")] as const),
                ]}
                onChange={(text) => alter({ range: rangeOf(text) })}
            />
            {mips > 1 && (
                <Select
                    title="Mip level"
                    value={shown.mip}
                    choices={numbered("Mip", mips)}
                    onChange={(mip) => alter({ mip })}
                />
            )}
            {layers > 1 && (
                <Select
                    title="Layer"
                    value={shown.layer}
                    choices={numbered("Layer", layers)}
                    onChange={(layer) => alter({ layer })}
                />
            )}
        </>
    );
}

/** Chooses what the game draws in place of its picture. */
export function TargetBar({ chart, shown, onShow }: TargetBarProps) {
    const targets =
        chart?.resources.filter((one) => isImage(one) && one.lifetime !== "screen") ?? [];
    const resource = targets.find(({ name }) => name === shown?.name);

    // One that has been switched off is still being shown.
    const names = new Set([...targets.map(({ name }) => name), ...(shown ? [shown.name] : [])]);
    return (
        <Toolbar>
            <Select
                title="Target"
                value={shown?.name ?? ""}
                choices={[["", "The finished picture"], ...names]}
                onChange={(name) => onShow(name ? showing(name) : undefined)}
            />
            {chart && shown && resource && (
                <Options chart={chart} shown={shown} resource={resource} onShow={onShow} />
            )}
            <Spacer />
            <span class="dim clip">
                {resource ? describeResource(resource) : chart?.size.join(" × ")}
            </span>
        </Toolbar>
    );
}
