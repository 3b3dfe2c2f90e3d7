import { bytesText, classes } from "../../look";
import {
    bareName,
    type Chart,
    describeResource,
    describeStatus,
    type Pass,
    type Resource,
} from "./chart";

interface GraphProps {
    chart: Chart;
    passes: Pass[];
    chosenPass: number | undefined;
    chosenResource: string | undefined;
    onPass: (pass: Pass) => void;
    /** With a pass if the resource is wanted as it is at that point of the frame. */
    onResource: (resource: Resource, pass?: Pass) => void;
}

function accessOf(pass: Pass, { name }: Resource): "writes" | "reads" | undefined {
    const has = (words: string[]) => words.some((word) => bareName(word) === name);
    return has(pass.writes) ? "writes" : has(pass.reads) ? "reads" : undefined;
}

function holdsMemory({ lifetime, first, last, bytes }: Resource, { index }: Pass): boolean {
    return lifetime !== "view" || (bytes > 0 && index >= first && index <= last);
}

/** A row for each pass, in order, and a column for each resource. */
export function Graph({
    chart,
    passes,
    chosenPass,
    chosenResource,
    onPass,
    onResource,
}: GraphProps) {
    function drawHeading(resource: Resource) {
        const { name, bytes } = resource;
        const size = bytes > 0 ? `, ${bytesText(bytes)}` : "";
        return (
            <th key={name} scope="col">
                <button
                    title={`${describeResource(resource)}${size}`}
                    aria-pressed={name === chosenResource}
                    onClick={() => onResource(resource)}
                >
                    {name}
                </button>
            </th>
        );
    }

    function drawCell(pass: Pass, resource: Resource) {
        const { name, lifetime } = resource;
        const access = accessOf(pass, resource);
        const life = holdsMemory(resource, pass) && (lifetime === "view" ? "alive" : "kept");
        return (
            <td key={name} class={classes("frame-cell", life, name === chosenResource && "chosen")}>
                {access && (
                    <button
                        class={`frame-use ${access}`}
                        tabIndex={-1}
                        title={`${pass.name} ${access} ${name}`}
                        onClick={() => onResource(resource, pass)}
                    />
                )}
            </td>
        );
    }

    function drawRow(pass: Pass, place: number) {
        const opensLayer = passes[place - 1]?.layer !== pass.layer;
        const runs = pass.status === "runs";
        return (
            <tr
                key={pass.index}
                class={classes(opensLayer && "opens", !runs && "unused")}
                aria-selected={pass.index === chosenPass}
            >
                <th scope="row">
                    <button
                        title={`${describeStatus(pass)}\n${pass.path}:${pass.line}`}
                        onClick={() => onPass(pass)}
                    >
                        <span class="dim clip frame-layer">{opensLayer && pass.layer}</span>
                        <span class="clip fill">{pass.name}</span>
                        <span class="faint">{runs ? pass.kind : pass.status}</span>
                    </button>
                </th>
                {chart.resources.map((resource) => drawCell(pass, resource))}
                <td class="frame-rest" />
            </tr>
        );
    }

    return (
        <div class="fill scroll">
            <table class="frame-graph" aria-label="Passes and resources">
                <thead>
                    <tr>
                        <th class="frame-key">
                            <span>
                                <i class="frame-use writes" /> Writes
                            </span>
                            <span>
                                <i class="frame-use reads" /> Reads
                            </span>
                            <span>
                                <i class="frame-life" /> Holds memory
                            </span>
                        </th>
                        {chart.resources.map(drawHeading)}
                        <td class="frame-rest" />
                    </tr>
                </thead>
                <tbody>{passes.map(drawRow)}</tbody>
            </table>
        </div>
    );
}
