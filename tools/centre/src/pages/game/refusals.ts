import { useState } from "preact/hooks";
import type { Problem } from "../../documents/problems";
import { messageOf } from "../../link/rpc";

export interface Refusals {
    /** Keeps why `edit` fails, until the next edit. */
    watch: (group: string, key: string, edit: Promise<void>) => void;
    /** For the form of a group, which shows the reason at its field. */
    problemsOf: (group: string) => Problem[];
}

/** What a running game last refused to have changed. */
export function useRefusals(): Refusals {
    const [refusal, setRefusal] = useState<{ group: string; key: string; message: string }>();

    return {
        watch(group, key, edit) {
            edit.then(
                () => setRefusal(undefined),
                (error: unknown) => setRefusal({ group, key, message: messageOf(error) }),
            );
        },
        problemsOf(group) {
            if (refusal?.group !== group) {
                return [];
            }
            const { key, message } = refusal;
            return [{ path: "", line: 0, column: 0, severity: "error", message, keyPath: [key] }];
        },
    };
}
