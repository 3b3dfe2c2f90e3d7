// The properties that an entity's script declares, as fields for its form.

import { useEffect, useState } from "preact/hooks";
import { unsavedDocuments } from "../../../documents/documents";
import type { Field, Type } from "../../../forms/types";
import type { Engine } from "../../../link/engine";
import { hub } from "../../../link/hub";
import { runJsonJob } from "../../../link/jobs";
import { endsWithAny } from "../../../link/project";
import { type Value, isNumbers } from "../../../sjson/value";

/** For each component that has a script, the field that names it. */
export const SCRIPT_FIELDS: Readonly<Record<string, string>> = { script: "class", cplus: "script" };

interface Declared {
    readonly name: string;
    /** Left out if the default says it. */
    readonly type?: string;
    readonly default?: Value;
}

/** Follows `local file = ...`. A class is code, so only running it tells what it declares. */
const LIST_LUA_PROPERTIES = `
local list = {}
for name, default in pairs(require(file).properties or {}) do
    local property = { name = name, default = default }
    if default == cir.NO_ENTITY then
        property = { name = name, type = "entity" }
    elseif type(default) == "userdata" and tostring(default):find("^rotation") then
        property.type = "rotation"
        property.default = cir.rotation.angles(default) * (180 / math.pi)
    end
    table.insert(list, property)
end
table.sort(list, function(left, right) return left.name < right.name end)
return #list > 0 and list or nil`;

export function typeOfValue(value: Value): Type {
    if (isNumbers(value) && value.length >= 2 && value.length <= 4) {
        return { kind: "floats", name: "vector", count: value.length };
    }

    const kinds = { boolean: "bool", number: "float", string: "text" } as const;
    return {
        kind: typeof value === "object" ? "tree" : kinds[typeof value as keyof typeof kinds],
        name: "value",
    };
}

/** None for what a level cannot set, such as an array. */
function fieldsOf({ name, type, default: initial }: Declared): Field[] {
    if (type === "entity" || type === "rotation" || type === "int") {
        return [{ name, type: { kind: type, name: type }, default: initial }];
    }
    return initial === undefined ? [] : [{ name, type: typeOfValue(initial), default: initial }];
}

async function readDeclared(engine: Engine, file: string): Promise<readonly Declared[]> {
    if (file.endsWith(".cplus")) {
        type Inspected = { globals: (Declared & { property: boolean })[] };
        const { globals } = await runJsonJob<Inspected>("inspect", [file, "--json"]);
        return globals.filter(({ property }) => property);
    }

    const code = `local file = ${JSON.stringify(file)}${LIST_LUA_PROPERTIES}`;
    return (await engine.call<Declared[] | null>("lua.eval", [code])) ?? [];
}

/** The engine may hear of a change later than the hub, but answers this only once it has. */
function untilTakenIn(engine: Engine, paths: readonly string[]): Promise<unknown> {
    const saved = paths.filter((path) => !unsavedDocuments.peek().some((one) => one.path === path));
    return Promise.allSettled(saved.map((path) => engine.call("content.restore", [path])));
}

/** Undefined until they are known, and for a script that is broken: the compiler tells of that. */
export function useProperties(engine: Engine, file: string): readonly Field[] | undefined {
    const [known, setKnown] = useState<{ file: string; fields?: Field[] }>();

    useEffect(() => {
        let latest = 0;
        let isWanted = true;
        function read(): void {
            const turn = ++latest;
            readDeclared(engine, file).then(
                (all) => turn === latest && setKnown({ file, fields: all.flatMap(fieldsOf) }),
                () => turn === latest && setKnown({ file }),
            );
        }
        if (file === "") {
            return undefined;
        }

        // Any script may be one that it includes or inherits from.
        function readAfter(paths: readonly string[]): void {
            const scripts = paths.filter((path) => endsWithAny(path, [".lua", ".cplus"]));
            if (scripts.length > 0) {
                void untilTakenIn(engine, scripts).then(() => isWanted && read());
            }
        }

        const stops = [
            hub.on("files.changed", ({ paths }) => readAfter(paths)),
            engine.on("ready", read),
        ];
        read();
        return () => {
            isWanted = false;
            latest++;
            stops.forEach((stop) => stop());
        };
    }, [engine, file]);

    return known?.file === file ? known.fields : undefined;
}
