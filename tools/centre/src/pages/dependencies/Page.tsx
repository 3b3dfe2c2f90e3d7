// The dependency checker: who uses what, and what is missing or unused.

import { CircleAlert, Network, RefreshCw, Trash2 } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import {
    Button,
    Checkbox,
    Divider,
    Empty,
    matchesSearch,
    SearchBox,
    Spacer,
    Split,
    Tabs,
    Tool,
    Toolbar,
    useShortcut,
} from "../../look";
import { route } from "../../shell/route";
import { deleteFiles } from "../content/actions";
import { Focus } from "./Focus";
import { checkAgain, type Graph, graphFailure, isChecking, type Missing, useGraph } from "./graph";
import { FileTable, MissingTable } from "./tables";
import "./dependencies.css";

type View = "all" | "missing" | "unused";

function problemsOf({ missing, unread }: Graph): Missing[] {
    const message = "it cannot be read, so not all that it uses is known";
    const place = { path: "", line: 0, column: 0, doubtful: true };
    return [...missing, ...unread.map((user) => ({ ...place, user, message }))];
}

function Checker({ graph }: { graph: Graph }) {
    const [view, setView] = useState<View>(graph.missing.length > 0 ? "missing" : "all");
    const [search, setSearch] = useState("");
    const [showsBuiltIn, setShowsBuiltIn] = useState(false);
    const searchBox = useRef<HTMLInputElement>(null);
    useShortcut("Ctrl+F", "Search", () => searchBox.current?.select());

    const { all, unused, missing } = useMemo(() => {
        const found = [...graph.files.values()].filter(
            ({ own, path }) => (own || showsBuiltIn) && matchesSearch(path, search),
        );
        return {
            all: found,
            unused: found.filter((file) => file.unused),
            missing: problemsOf(graph).filter(({ user, message }) =>
                matchesSearch(`${user} ${message}`, search),
            ),
        };
    }, [graph, search, showsBuiltIn]);

    const views = [
        ["all", `All files (${all.length})`],
        ["missing", `Missing (${missing.length})`],
        ["unused", `Unused (${unused.length})`],
    ] as const;
    const unless = (text: string) => (search ? "No file matches." : text);
    const focused = graph.files.get(route.value.query.path ?? "");

    return (
        <Tool>
            <Toolbar>
                <Tabs value={view} choices={views} onChange={setView} />
                <Divider />
                <SearchBox value={search} onChange={setSearch} inputRef={searchBox} />
                {view === "all" && (
                    <Checkbox checked={showsBuiltIn} onChange={setShowsBuiltIn}>
                        Built-in and mounted files
                    </Checkbox>
                )}
                {view === "unused" && unused.length > 0 && (
                    <Button
                        icon={Trash2}
                        onClick={() => deleteFiles(unused.map(({ path }) => path))}
                    >
                        Delete those listed
                    </Button>
                )}
                <Spacer />
                <span class="error clip">{graphFailure.value}</span>
                {isChecking.value && <span class="dim">Checking…</span>}
                <Button icon={RefreshCw} title="Check again" onClick={checkAgain} />
            </Toolbar>
            <Split name="dependencies" side="right" size={560}>
                {view === "missing" ? (
                    <MissingTable missing={missing} empty={unless("No file is missing.")} />
                ) : (
                    <FileTable
                        key={view}
                        files={view === "all" ? all : unused}
                        empty={unless("Every file is used.")}
                    />
                )}
                {focused ? (
                    <Focus graph={graph} file={focused} />
                ) : (
                    <Empty icon={Network}>
                        Choose a file to see what uses it, and what it uses.
                    </Empty>
                )}
            </Split>
        </Tool>
    );
}

export default function DependenciesPage() {
    const graph = useGraph();
    if (graph) {
        return <Checker graph={graph} />;
    }

    return graphFailure.value === undefined ? (
        <Empty icon={Network} title="Checking…">
            Models and maps are imported the first time, to see what they read.
        </Empty>
    ) : (
        <Empty
            icon={CircleAlert}
            title="The project cannot be checked"
            actions={<Button onClick={checkAgain}>Try again</Button>}
        >
            {graphFailure.value}
        </Empty>
    );
}
