import { useEffect, useState } from "preact/hooks";
import { hub } from "../link/hub";
import { messageOf } from "../link/rpc";

/**
 * What `load` gave for `path`. It is loaded again when a file with this ending changes, and the
 * last good value stays meanwhile, so that a form does not blink.
 */
export function useDeclared<Value>(
    path: string,
    ending: string,
    load: (path: string) => Promise<Value>,
) {
    const [result, setResult] = useState<{ path: string; value?: Value; failure?: string }>();

    useEffect(() => {
        let latest = 0;
        function reload(): void {
            const turn = ++latest;
            load(path).then(
                (value) => turn === latest && setResult({ path, value }),
                (error) => turn === latest && setResult({ path, failure: messageOf(error) }),
            );
        }

        reload();
        const stop = hub.on("files.changed", ({ paths }) => {
            if (paths.some((changed) => changed.endsWith(ending))) {
                reload();
            }
        });
        return () => {
            latest++;
            stop();
        };
    }, [path]);

    return result?.path === path ? result : undefined;
}
