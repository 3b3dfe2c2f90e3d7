// The games that the hub has started or attached to.

import { computed, signal } from "@preact/signals";
import { Engine } from "./engine";
import { hub } from "./hub";

/** A row of `engines.list`. */
export interface Listed {
    id: number;
    kind: "editor" | "game" | "attached";
    state: "starting" | "running" | "ended";
    address?: string;
    port?: number;
    process?: number;
    /** Once it has ended: its exit status, and the last that it wrote. */
    status?: number;
    log?: string;
}

export interface Target extends Listed {
    name: string;
    engine: Engine;
}

/** Those that have not ended. */
export const targets = signal<Target[]>([]);

/** The latest game, if that has ended in failure. */
export const failedGame = signal<Listed | undefined>(undefined);

const chosenId = signal(0);

/** The game that the system tools look at: the one last chosen, or else the newest. */
export const target = computed(
    () => targets.value.find(({ id }) => id === chosenId.value) ?? targets.value.at(-1),
);

export function chooseTarget(id: number): void {
    chosenId.value = id;
}

/** An address that has yet to answer may be no game at all. */
function isTarget({ kind, state }: Listed): boolean {
    return state === "running" || (state === "starting" && kind === "game");
}

// The hub's ids count the editors' engines too, which the user never sees.
const gameNumbers = new Map<number, number>();

export function nameOf({ id, kind, address, port }: Listed): string {
    if (kind === "attached") {
        return `${address}:${port}`;
    }

    const number = gameNumbers.get(id) ?? gameNumbers.size + 1;
    gameNumbers.set(id, number);
    return `Game ${number}`;
}

async function listTargets(): Promise<void> {
    const listed = await hub.call<Listed[]>("engines.list");
    const all = listed.filter(({ kind }) => kind !== "editor").sort((a, b) => a.id - b.id);
    const games = all.filter(isTarget);
    const known = new Map(targets.peek().map((game) => [game.id, game]));

    targets.value = games.map((game) => ({
        ...game,
        name: nameOf(game),
        engine: known.get(game.id)?.engine ?? Engine.game(game.id),
    }));

    const latest = all.at(-1);
    failedGame.value = latest?.status ? latest : undefined;

    for (const { id, engine } of known.values()) {
        if (!games.some((game) => game.id === id)) {
            engine.close();
        }
    }
}

async function adopt(id: number): Promise<Target> {
    await listTargets();

    const added = targets.peek().find((game) => game.id === id);
    if (!added) {
        throw new Error(failedGame.peek()?.log || "the game ended as soon as it started");
    }
    chooseTarget(id);
    return added;
}

/** Runs the project, and makes it the target. `flags` are those of `cirrate run`. */
export async function startGame(
    options: { window?: boolean; flags?: string[] } = {},
): Promise<Target> {
    const { id } = await hub.call<{ id: number }>("engines.start", { kind: "game", ...options });
    return adopt(id);
}

/** Where `startBundle` finds a game that was packed with --development. */
export const TRIED_BUNDLE = ".cirrate/bundle";

export async function startBundle(window: boolean): Promise<Target> {
    const { id } = await hub.call<{ id: number }>("engines.start", { kind: "bundle", window });
    return adopt(id);
}

/** Gives an engine's row once it is no longer starting. */
async function settled(id: number): Promise<Listed | undefined> {
    for (;;) {
        const change = hub.next("engines.changed");
        const row = (await hub.call<Listed[]>("engines.list")).find((each) => each.id === id);
        if (row?.state !== "starting") {
            return row;
        }
        await change;
    }
}

export async function attachGame(
    where: { port_file: string } | { address: string; port: number; token: string },
): Promise<Target> {
    const { id } = await hub.call<{ id: number }>("engines.attach", where);
    const row = await settled(id);
    if (row?.state !== "running") {
        throw new Error(row?.log || "the game has ended");
    }
    return adopt(id);
}

/** Ends a game that the tools started. One that is attached goes on, from its own files again. */
export async function stopTarget({ id }: Target): Promise<void> {
    await hub.call("engines.stop", [id]);
}

export async function followTargets(): Promise<void> {
    hub.on("engines.changed", () => void listTargets());
    await listTargets();
}
