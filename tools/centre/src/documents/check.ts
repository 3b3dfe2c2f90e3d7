// Asks the real compiler about a text, before it is saved.

import { Engine } from "../link/engine";
import type { Diagnostic } from "./problems";

export interface Verdict {
    readonly problems: readonly Diagnostic[];
}

export interface Checker {
    check(path: string, text: string): Promise<Verdict>;
}

/** The editors' engines that follow the documents, and so have compiled most of it already. */
export const checkers = new Set<Checker>();

const PATIENCE_MS = 3000;

async function checkAlone(path: string, text: string): Promise<Verdict> {
    const engine = Engine.editor();
    try {
        return await engine.call<Verdict>("content.override", [path, text]);
    } finally {
        engine.close();
    }
}

/** An engine may be stuck rather than dead. A fresh one is then asked too, and the first wins. */
function checkWith(checker: Checker, path: string, text: string): Promise<Verdict> {
    let timer: number | undefined;
    const secondOpinion = new Promise<Verdict>((resolve) => {
        timer = setTimeout(() => resolve(checkAlone(path, text)), PATIENCE_MS);
    });
    return Promise.race([checker.check(path, text), secondOpinion]).finally(() =>
        clearTimeout(timer),
    );
}

/**
 * An engine that has just died gets another chance. One that cannot answer at all must not keep
 * anyone from saving their work.
 */
async function problemsFrom(ask: () => Promise<Verdict>): Promise<readonly Diagnostic[]> {
    const verdict = await ask()
        .catch(ask)
        .catch(() => undefined);
    return verdict?.problems ?? [];
}

export function check(path: string, text: string): Promise<readonly Diagnostic[]> {
    const [checker] = checkers;
    return problemsFrom(() => (checker ? checkWith(checker, path, text) : checkAlone(path, text)));
}

/** In an engine of its own, so that no tool shows the text. */
export function checkAside(path: string, text: string): Promise<readonly Diagnostic[]> {
    return problemsFrom(() => checkAlone(path, text));
}
