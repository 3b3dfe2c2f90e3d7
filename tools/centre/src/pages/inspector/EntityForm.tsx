import { Ghost, Plus, ScanSearch, X } from "lucide-preact";
import { ValueForm } from "../../forms/Form";
import { useSchema } from "../../forms/schema";
import { Section } from "../../forms/Section";
import { labelOf, type Schema, type Type } from "../../forms/types";
import type { Engine } from "../../link/engine";
import { Button, Empty } from "../../look";
import type { Value } from "../../sjson/value";
import { usePoll } from "../game/poll";
import { useRefusals } from "../game/refusals";
import { chooseComponent } from "../level/panels/ComponentChooser";
import { componentType, defaultOf, inFull, poseType, readEntity } from "./entity";
import { withEdit, withoutDefaults, writeEdit } from "./entity";
import "../game/game.css";

const POLL_MS = 150;

interface FieldsProps {
    engine: Engine;
    schema: Schema;
    handle: number;
}

function Fields({ engine, schema, handle }: FieldsProps) {
    const {
        value: entity,
        error,
        change,
    } = usePoll(() => readEntity(engine, schema, handle), POLL_MS);
    const refusals = useRefusals();
    if (!entity) {
        const absence = entity === null && "This entity does not exist at this tick.";
        return <Empty icon={entity === null ? Ghost : undefined}>{error ?? absence}</Empty>;
    }

    const edit = (component: string, type: Type, key: string, typed: Value | undefined) => {
        const field = type.fields?.find(({ name }) => name === key);
        if (field) {
            const made = { component, field, value: inFull(field, typed ?? defaultOf(field)) };
            const call = writeEdit(engine, handle, entity, made);
            refusals.watch(
                component,
                key,
                change(call, (old) => old && withEdit(old, made)),
            );
        }
    };

    const drawForm = (component: string, type: Type, values: object) => (
        <ValueForm
            type={type}
            value={withoutDefaults(type, values)}
            problems={refusals.problemsOf(component)}
            onChange={([key], value) => edit(component, type, String(key), value)}
        />
    );

    const drawComponent = ([name, values]: [string, Record<string, Value>]) => {
        const type = componentType(schema, entity, name);
        const remove = () => change(engine.call("entity.remove", [handle, name]));
        const actions = <Button icon={X} title={`Remove ${name}`} onClick={remove} />;
        return (
            <Section key={name} title={labelOf(name)} doc={type.doc} actions={actions}>
                {drawForm(name, type, values)}
            </Section>
        );
    };

    const addComponent = async () => {
        const all = Object.entries(schema.components);
        const chosen = await chooseComponent(all.filter(([name]) => !(name in entity.components)));
        if (chosen) {
            await change(engine.call("entity.add", [handle, chosen[0]]));
        }
    };

    return (
        <>
            <div class="game-bar">
                <strong class="clip">{entity.name || "No name"}</strong>
                <span class="faint fill clip" title={`Its handle is ${handle}`}>
                    Slot {entity.slot}
                </span>
                <Button icon={Plus} onClick={addComponent}>
                    Add a component
                </Button>
            </div>
            <div class="fill scroll">
                <Section title="Entity" doc="Its pose is relative to its parent.">
                    {drawForm("", poseType(schema), entity)}
                </Section>
                {Object.entries(entity.components).map(drawComponent)}
            </div>
        </>
    );
}

/** Follows a running entity's fields, and changes them. */
export function EntityForm({ engine, entity }: { engine: Engine; entity: number | undefined }) {
    const schema = useSchema(engine);
    if (entity === undefined) {
        return (
            <Empty icon={ScanSearch}>Choose an entity to watch its fields and change them.</Empty>
        );
    }
    return schema ? <Fields key={entity} engine={engine} schema={schema} handle={entity} /> : null;
}
