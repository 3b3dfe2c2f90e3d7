import { useState } from "preact/hooks";
import type { Engine } from "../../link/engine";
import { runJob } from "../../link/jobs";
import { SearchBox, useLoaded } from "../../look";
import { routeTo } from "../../shell/route";

interface Finding {
    hash?: string;
    name?: string;
    entity?: { handle: number; name: string };
}

/** As `cirrate id` tells a hash from a name. */
const HASH = /^(0x[0-9a-f]+|[0-9a-f]{16}|\d{10,})$/i;
const WHOLE_HASH = /^((0x)?[0-9a-f]{16}|\d{17,20})$/i;

async function findEntity(engine: Engine, text: string): Promise<Finding["entity"]> {
    const handle = /^\d{1,16}$/.test(text)
        ? Number(text)
        : await engine.call<number | null>("entity.find", [text]);
    const seen = await engine.call<{ name: string } | null>("inspect.entity", [handle]);
    return handle !== null && seen ? { handle, name: seen.name } : undefined;
}

/** For a name that the game has not met. It reads all of the project, so waits for a whole hash. */
async function searchProject(hash: string): Promise<string | undefined> {
    const ended = WHOLE_HASH.test(hash) ? await runJob("id", [hash]) : undefined;
    return ended?.status === 0 ? ended.stdout.trimEnd() : undefined;
}

async function lookUp(engine: Engine, text: string): Promise<Finding> {
    const entity = await findEntity(engine, text).catch(() => undefined);
    const { hash, name } = await engine.call<{ hash: string; name: string | null }>("inspect.id", [
        text,
    ]);
    if (!HASH.test(text)) {
        return { hash, entity };
    }
    return { name: name ?? (await searchProject(text)), entity };
}

function Findings({ finding: { hash, name, entity } }: { finding: Finding }) {
    if (!hash && name === undefined && !entity) {
        return <span class="dim">No name in the game or the project has this hash.</span>;
    }
    return (
        <dl class="console-findings">
            {name !== undefined && (
                <>
                    <dt>Name</dt>
                    <dd class="mono">{name}</dd>
                </>
            )}
            {hash && (
                <>
                    <dt>Hash</dt>
                    <dd class="mono">{hash}</dd>
                    <dt>In decimal</dt>
                    <dd class="mono">{BigInt(hash).toString()}</dd>
                </>
            )}
            {entity && (
                <>
                    <dt>Entity</dt>
                    <dd>
                        <a href={routeTo("inspector", { entity: entity.handle })}>
                            {entity.name || "No name"} ({entity.handle})
                        </a>
                    </dd>
                </>
            )}
        </dl>
    );
}

export function IdLookUp({ engine }: { engine: Engine }) {
    const [typed, setTyped] = useState("");
    const text = typed.trim();
    const { value, error } = useLoaded(async () => text && (await lookUp(engine, text)), [text]);

    return (
        <>
            <div class="game-bar">
                <SearchBox
                    wide
                    value={typed}
                    onChange={setTyped}
                    placeholder="A name, a hash or an entity's number"
                />
            </div>
            <div class="padded">
                {value && <Findings finding={value} />}
                {error && <span class="error">{error.message}</span>}
                {!text && (
                    <span class="faint">
                        The engine holds each name as a 64-bit hash. This goes either way.
                    </span>
                )}
            </div>
        </>
    );
}
