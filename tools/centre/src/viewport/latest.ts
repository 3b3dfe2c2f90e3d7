/**
 * Sends values that come faster than they are answered, such as the poses of a drag. One is on its
 * way at a time, and of those that wait only the newest is kept, so the engine never falls behind.
 * A send that fails is dropped: the engine is restarting, and is told everything again once it has.
 */
export function latestOnly<T>(send: (value: T) => Promise<unknown>): (value: T) => void {
    let waiting: { value: T } | undefined;
    let isSending = false;

    async function drain(): Promise<void> {
        isSending = true;
        while (waiting !== undefined) {
            const { value } = waiting;
            waiting = undefined;
            await send(value).catch(() => undefined);
        }

        isSending = false;
    }

    return (value) => {
        waiting = { value };
        if (!isSending) {
            void drain();
        }
    };
}
