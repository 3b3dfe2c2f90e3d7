// Asks an engine for its types.

import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../link/engine";
import type { Schema } from "./types";

export * from "./types";

/** Undefined until the engine has answered. It is asked again after each restart. */
export function useSchema(engine: Engine): Schema | undefined {
    const [schema, setSchema] = useState<Schema>();
    useEffect(() => {
        return engine.whenReady(() => void engine.call<Schema>("schema.describe").then(setSchema));
    }, [engine]);
    return schema;
}
