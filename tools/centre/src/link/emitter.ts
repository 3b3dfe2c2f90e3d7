/** Handlers by name. `Events` gives what each name's handlers are passed. */
export class Emitter<Events> {
    private readonly handlers = new Map<keyof Events, Set<(data: never) => void>>();

    /** Gives a function that removes the handler, which suits `useEffect`. */
    on<Name extends keyof Events>(name: Name, handler: (data: Events[Name]) => void): () => void {
        const handlers = this.handlers.get(name) ?? new Set();
        this.handlers.set(name, handlers.add(handler));
        return () => void handlers.delete(handler);
    }

    /** Resolves the next time that the name is emitted. */
    next<Name extends keyof Events>(name: Name): Promise<Events[Name]> {
        return new Promise((resolve) => {
            const stop = this.on(name, (data) => {
                stop();
                resolve(data);
            });
        });
    }

    protected emit<Name extends keyof Events>(name: Name, data: Events[Name]): void {
        for (const handler of [...(this.handlers.get(name) ?? [])]) {
            handler(data as never);
        }
    }
}
