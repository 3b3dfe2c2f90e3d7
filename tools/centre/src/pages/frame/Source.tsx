import { CircleX, FolderOpen, TriangleAlert } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { CodeEditor } from "../../code/CodeEditor";
import { DocumentBar } from "../../documents/DocumentBar";
import { useDocument } from "../../documents/documents";
import { type Diagnostic, isError } from "../../documents/problems";
import { target } from "../../link/targets";
import { Button, Toolbar } from "../../look";
import { go, route, routeTo } from "../../shell/route";
import { usePoll } from "../game/poll";

const POLL_MS = 400;

/** Only a running game finds out that a shader does not fit the pass or material that uses it. */
function useGameErrors(): Diagnostic[] {
    const engine = target.value?.engine;
    const load = async () =>
        JSON.stringify((await engine?.call("inspect.errors").catch(() => [])) ?? []);

    // As text, an answer that has not changed leaves the editor's marks alone.
    const { value: text = "[]" } = usePoll(load, POLL_MS, [engine]);
    return useMemo(
        () => (JSON.parse(text) as Diagnostic[]).map((error) => ({ ...error, severity: "error" })),
        [text],
    );
}

function ProblemRow({
    problem: { path, line, column, message, severity },
}: {
    problem: Diagnostic;
}) {
    const place = line > 0 ? `${path}:${line}` : path;
    return (
        <a
            class="frame-problem"
            href={path ? routeTo("frame", { path, line, column }) : undefined}
            title={message}
        >
            {severity === "error" ? <CircleX class="error" /> : <TriangleAlert class="warning" />}
            <span class="fill">{message.split("\n")[0]}</span>
            <span class="dim">{place}</span>
        </a>
    );
}

export function Source({ path }: { path: string }) {
    const document = useDocument(path);
    const polled = useGameErrors();

    // What the compiler says of this very text comes sooner, and the game's may be of an older one.
    const isBroken = document.problems.value.some(isError);
    const gameErrors = useMemo(
        () => polled.filter((error) => !isBroken || error.path !== path),
        [polled, isBroken, path],
    );
    const { line, column } = route.value.query;
    const all = [...document.problems.value, ...gameErrors];
    const distinct = new Map(all.map((one) => [`${one.path} ${one.line} ${one.message}`, one]));

    return (
        <>
            <Toolbar>
                <Button icon={FolderOpen} title="Open another shader" onClick={() => go("frame")} />
                <DocumentBar document={document} />
            </Toolbar>
            <CodeEditor
                document={document}
                line={Number(line) || undefined}
                column={Number(column) || undefined}
                problems={gameErrors}
            />
            {distinct.size > 0 && (
                <section class="frame-problems" aria-label="Problems">
                    {[...distinct].map(([key, problem]) => (
                        <ProblemRow key={key} problem={problem} />
                    ))}
                </section>
            )}
        </>
    );
}
