import type { Document } from "../../documents/document";
import { Form } from "../../forms/Form";
import type { Schema, Type } from "../../forms/schema";
import { Empty, useLoaded } from "../../look";
import { groupsOf, loadShaderKeys } from "../material/shader";
import { SHADER } from "./making";

/** The shader's own parameters. The material editor has those that every surface inherits. */
export function Look({ schema, material }: { schema: Schema; material: Document }) {
    const { value: keys, error } = useLoaded(() => loadShaderKeys(SHADER), []);
    if (!keys) {
        return error ? <Empty>{error.message}</Empty> : null;
    }

    const fields = groupsOf(keys, schema)[0]?.fields ?? [];
    const type: Type = { kind: "struct", name: "look", fields };
    return <Form type={type} document={material} except={["field"]} />;
}
