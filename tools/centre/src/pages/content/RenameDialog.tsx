// Renaming, by `cirrate rename`. Each path that is typed is tried first, and what it would do shown.

import { ArrowRight, TriangleAlert } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { saveAll, unsavedDocuments } from "../../documents/documents";
import { runJob } from "../../link/jobs";
import { messageOf } from "../../link/rpc";
import { Button, counted, Dialog, fileName, Labelled, showOverlay, toast } from "../../look";
import { isWithin } from "./folders";
import { KindLabel } from "./KindLabel";

interface Plan {
    done: boolean;
    moves: { from: string; to: string }[];
    edits: { path: string }[];
    obstacles: { path: string; line: number; message: string }[];
}

interface Outcome {
    to: string;
    plan?: Plan;
    problem?: string;
}

const TYPING_MS = 200;
const MOST_LISTED = 100;

async function runRename(from: string, to: string, flags: string[]): Promise<Outcome> {
    try {
        const { stdout, stderr } = await runJob("rename", ["--json", ...flags, "--", from, to]);
        const lastLine = stderr.trim().split("\n").at(-1) ?? "";
        return stdout === ""
            ? { to, problem: lastLine.replace(/^(cirrate: )?error: /, "") }
            : { to, plan: JSON.parse(stdout) as Plan };
    } catch (error) {
        return { to, problem: messageOf(error) };
    }
}

/** The command sees only the disk, so an unsaved text would be left behind. */
function unsavedInTheWay(from: string, plan: Plan | undefined): string[] {
    const isConcerned = (path: string) =>
        plan?.edits.some((edit) => edit.path === path) ||
        plan?.moves.some((move) => isWithin(move.from, path));
    return unsavedDocuments.value
        .filter(({ path, text }) => isConcerned(path) || text.value.includes(from))
        .map(({ path }) => path);
}

function PlanView({ plan }: { plan: Plan }) {
    const counts = new Map<string, number>();
    plan.edits.forEach(({ path }) => counts.set(path, (counts.get(path) ?? 0) + 1));

    return (
        <>
            {plan.obstacles.slice(0, MOST_LISTED).map(({ path, line, message }) => (
                <div class="row content-obstacle" role="alert">
                    <TriangleAlert class="warning" />
                    <span>
                        <span class="warning">{line > 0 ? `${path}:${line}` : path}</span> {message}
                    </span>
                </div>
            ))}
            {plan.moves.map(({ from, to }) => (
                <div key={from} class="row">
                    <span class="dim clip">{from}</span>
                    <ArrowRight class="faint" />
                    <span class="clip">{to}</span>
                </div>
            ))}
            <h3>
                {counts.size === 0
                    ? "No reference needs mending."
                    : `${counted(plan.edits.length, "reference")} will be mended, in:`}
            </h3>
            {[...counts].slice(0, MOST_LISTED).map(([path, count]) => (
                <div key={path} class="row">
                    <KindLabel path={path} />
                    <span class="fill" />
                    <span class="dim">{count}</span>
                </div>
            ))}
            {counts.size > MOST_LISTED && (
                <span class="dim">and {counted(counts.size - MOST_LISTED, "more file")}</span>
            )}
        </>
    );
}

interface RenameDialogProps {
    from: string;
    suggested: string;
    close: (to: string | undefined) => void;
}

function RenameDialog({ from, suggested, close }: RenameDialogProps) {
    const [typed, setTyped] = useState(suggested);
    const [outcome, setOutcome] = useState<Outcome>();
    const [isBusy, setIsBusy] = useState(false);
    const input = useRef<HTMLInputElement>(null);
    const to = typed.trim();
    const isNew = to !== "" && to !== from;

    // Only the name is chosen, so that typing keeps the folder and the extension.
    useLayoutEffect(() => {
        const start = suggested.lastIndexOf("/") + 1;
        const dot = suggested.lastIndexOf(".");
        input.current?.setSelectionRange(start, dot > start ? dot : suggested.length);
    }, []);

    useEffect(() => {
        let isWanted = isNew && !isBusy && outcome?.to !== to;
        const timer = setTimeout(() => {
            if (isWanted) {
                void runRename(from, to, ["--dry-run"]).then((got) => isWanted && setOutcome(got));
            }
        }, TYPING_MS);

        return () => {
            isWanted = false;
            clearTimeout(timer);
        };
    }, [to, isBusy, outcome]);

    const current = outcome?.to === to ? outcome : undefined;
    const isObstructed = Boolean(current?.plan?.obstacles.length);
    const unsaved = unsavedInTheWay(from, current?.plan);

    async function rename(flags: string[]): Promise<void> {
        setIsBusy(true);
        let result = current ?? (await runRename(from, to, ["--dry-run"]));
        if (result.plan && unsavedInTheWay(from, result.plan).length === 0) {
            result = await runRename(from, to, flags);
        }
        setOutcome(result);
        setIsBusy(false);

        if (result.plan?.done) {
            toast(`Renamed, and ${counted(result.plan.edits.length, "reference")} mended`, "good");
            close(result.plan.moves[0]?.to);
        }
    }

    const isBarred = !isNew || isBusy || unsaved.length > 0;
    const actions = (
        <>
            <Button onClick={() => close(undefined)}>Cancel</Button>
            {isObstructed && (
                <Button look="danger" disabled={isBarred} onClick={() => rename(["--force"])}>
                    Rename anyway
                </Button>
            )}
            <Button look="primary" submit disabled={isBarred || isObstructed}>
                Rename
            </Button>
        </>
    );

    return (
        <Dialog
            title={`Rename or move ${fileName(from)}`}
            width={560}
            onClose={() => close(undefined)}
            onSubmit={() => rename([])}
            actions={actions}
        >
            <Labelled label="New path">
                <input
                    ref={input}
                    value={typed}
                    spellcheck={false}
                    aria-invalid={current?.problem !== undefined}
                    onInput={(event) => setTyped(event.currentTarget.value)}
                />
            </Labelled>
            <div class="content-plan">
                {!current && (
                    <span class="faint">
                        {isNew
                            ? "Looking for references…"
                            : "Every reference to it will be mended."}
                    </span>
                )}
                {current?.problem !== undefined && (
                    <span class="error" role="alert">
                        {current.problem}
                    </span>
                )}
                {current?.plan && <PlanView plan={current.plan} />}
            </div>
            {unsaved.length > 0 && (
                <div class="row" role="alert">
                    <span class="warning fill">First save {unsaved.join(", ")}.</span>
                    <Button onClick={() => saveAll().then(() => setOutcome(undefined))}>
                        Save all
                    </Button>
                </div>
            )}
        </Dialog>
    );
}

/** Gives the new path, or undefined if the user cancels. */
export function askToRename(from: string, suggested = from): Promise<string | undefined> {
    return showOverlay((close) => <RenameDialog from={from} suggested={suggested} close={close} />);
}
