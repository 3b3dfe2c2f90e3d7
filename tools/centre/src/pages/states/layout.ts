// Where a layer's states and transitions go in its graph. A file holds no positions, so the same
// text always gives the same picture.

import dagre from "@dagrejs/dagre";
import type { Point } from "../../viewport/projection";
import type { Layer } from "./machine";

export interface Box extends Point {
    width: number;
    height: number;
}

/** From a state to a transition's label, or on from that to a state. */
export interface Link {
    transition: number;
    /** The state at its other end. Undefined is "any state". */
    state: string | undefined;
    arrives: boolean;
    /** For SVG. */
    path: string;
}

export interface Layout {
    width: number;
    height: number;
    any: Box;
    states: Map<string, Box>;
    transitions: Box[];
    links: Link[];
}

const ANY = "any";
const stateId = (name: string) => `state ${name}`;
const transitionId = (index: number) => `transition ${index}`;

/** states.css has the same font sizes and paddings. */
const LETTER_WIDTH = 5.9;
const LINE_HEIGHT = 14;
const LINE_LETTERS = 26;
const MOST_LINES = 3;

function labelSize(text: string): { width: number; height: number } {
    let lines = 1;
    let length = 0;
    let longest = 0;
    for (const word of text.split(/\s+/)) {
        const fits = length === 0 || length + 1 + word.length <= LINE_LETTERS;
        lines += Number(!fits);
        length = (fits && length > 0 ? length + 1 : 0) + word.length;
        longest = Math.max(longest, length);
    }
    return {
        width: Math.min(longest, LINE_LETTERS) * LETTER_WIDTH + 38,
        height: Math.min(lines, MOST_LINES) * LINE_HEIGHT + 8,
    };
}

/** A line through the points, with its corners rounded. */
function pathThrough(points: readonly Point[]): string {
    const steps = points.map(({ x, y }, index) => {
        const next = points[index + 1];
        if (index === 0 || !next) {
            return `${index === 0 ? "M" : "L"}${x} ${y}`;
        }
        return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
    });
    return steps.join(" ");
}

export function layOut({ states, transitions }: Layer): Layout {
    const graph = new dagre.graphlib.Graph({ multigraph: true });
    graph.setGraph({
        rankdir: "LR",
        ranksep: 26,
        nodesep: 12,
        edgesep: 7,
        marginx: 20,
        marginy: 20,
    });

    graph.setNode(ANY, { width: 78, height: 34 });
    for (const { name, summary } of states) {
        const letters = Math.min(Math.max(1.2 * name.length, summary.length), LINE_LETTERS);
        graph.setNode(stateId(name), {
            width: Math.max(84, letters * LETTER_WIDTH + 34),
            height: 42,
        });
    }

    const ends: Omit<Link, "path">[] = [];
    for (const { index, from, to, condition } of transitions) {
        graph.setNode(transitionId(index), labelSize(condition));
        const sources = from.length === 0 ? [undefined] : [...new Set(from)];
        ends.push(...sources.map((state) => ({ transition: index, state, arrives: false })));
        ends.push({ transition: index, state: to, arrives: true });
    }

    // A state that is not there is the compiler's to complain of.
    const edges = ends.flatMap((end, number) => {
        const [state, label] = [
            end.state === undefined ? ANY : stateId(end.state),
            transitionId(end.transition),
        ];
        const edge = {
            v: end.arrives ? label : state,
            w: end.arrives ? state : label,
            name: String(number),
        };
        return graph.hasNode(state) ? [{ end, edge }] : [];
    });
    edges.forEach(({ edge }) => graph.setEdge(edge, {}));
    dagre.layout(graph);

    function boxOf(id: string): Box {
        const { x, y, width, height } = graph.node(id);
        return { x: x - width / 2, y: y - height / 2, width, height };
    }

    return {
        width: graph.graph().width ?? 0,
        height: graph.graph().height ?? 0,
        any: boxOf(ANY),
        states: new Map(states.map(({ name }) => [name, boxOf(stateId(name))])),
        transitions: transitions.map(({ index }) => boxOf(transitionId(index))),
        links: edges.map(({ end, edge }) => ({
            ...end,
            path: pathThrough(graph.edge(edge).points),
        })),
    };
}
