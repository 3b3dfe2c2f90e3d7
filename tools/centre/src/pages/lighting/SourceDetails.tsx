// The forms of the selected light, sky, probe or environment.

import { FilePlus, Package } from "lucide-preact";
import type { Document } from "../../documents/document";
import { documentAt } from "../../documents/documents";
import { Form } from "../../forms/Form";
import { type Schema, labelOf } from "../../forms/schema";
import { Section } from "../../forms/Section";
import { isBuiltIn } from "../../link/project";
import { Button, Empty, fileName, folderName } from "../../look";
import { openFile } from "../../shell/route";
import { printDocument } from "../../sjson/print";
import { type KeyPath, isObject } from "../../sjson/value";
import { combine, fromAngles, inverse, toAngles } from "../../viewport/rotations";
import { newFile } from "../content/actions";
import { canOverride, override } from "../level/edits/structure";
import { textOf } from "../level/entities/overrides";
import { tidy, worldRotation } from "../level/entities/poses";
import { unitFile } from "../level/entities/units";
import { DirectionDial } from "./DirectionDial";
import { EnvironmentForm } from "./EnvironmentForm";
import { ENVIRONMENT_ENDING, environmentFile } from "./settings";
import { type Source, hasPosition, lightType } from "./sources";

interface DetailsProps {
    level: Document;
    schema: Schema;
    source: Source;
}

/** The keys that mean nothing for a type of light. */
const UNUSED_KEYS = new Map([
    ["directional", ["range", "inner_angle", "outer_angle"]],
    ["point", ["inner_angle", "outer_angle"]],
]);

/** The file that holds the settings of an `environment` component. */
export function settingsFileOf(source: Source | undefined): string | undefined {
    const name = source?.component === "environment" && source.node.fields("environment").file;
    return typeof name === "string" && name !== "" ? environmentFile(name) : undefined;
}

/** That file, unless it is built in and so cannot be edited. */
export function settingsDocumentOf(source: Source | undefined): Document | undefined {
    const path = settingsFileOf(source);
    return path === undefined || isBuiltIn(path) ? undefined : documentAt(path);
}

function PartOfUnit({ level, source: { node } }: DetailsProps) {
    const unit = unitFile(node.ancestors().find((above) => above.unit !== "")?.unit ?? "");
    const actions = (
        <>
            {canOverride(node) && (
                <Button onClick={() => override(level, node)}>Change it here</Button>
            )}
            <Button onClick={() => openFile(unit)}>Open {fileName(unit)}</Button>
        </>
    );
    return (
        <Empty icon={Package} title="It belongs to a unit" actions={actions}>
            A change to the unit reaches every copy of it.
        </Empty>
    );
}

function Placement({ level, schema, source, path }: DetailsProps & { path: KeyPath }) {
    const { node } = source;
    const isAimed = /directional|spot/.test(lightType(source) ?? "");
    const keys = [
        "name",
        ...(hasPosition(source) ? ["position"] : []),
        ...(isAimed ? ["rotation"] : []),
    ];
    const [pitch, yaw, roll] = toAngles(worldRotation(node));

    function aim(newPitch: number, newYaw: number, gesture: object): void {
        const wanted = fromAngles([newPitch, newYaw, roll]);
        const local = combine(inverse(worldRotation(node.parent)), wanted);
        level.set([...path, "rotation"], tidy(toAngles(local), 2), { gesture });
    }

    return (
        <Section title="Placement">
            <Form
                type={schema.entity}
                document={level}
                at={path}
                only={keys.filter((key) => key !== "name" || node.isOwn)}
                inherited={node.inherited}
            />
            {isAimed && <DirectionDial pitch={pitch} yaw={yaw} onChange={aim} />}
        </Section>
    );
}

function Settings({ level, source, path }: DetailsProps & { path: KeyPath }) {
    const file = settingsFileOf(source);
    if (file !== undefined && !isBuiltIn(file)) {
        return <EnvironmentForm path={file} />;
    }

    async function create(): Promise<void> {
        const created = await newFile(folderName(level.path), {
            title: "Shading environment",
            ending: ENVIRONMENT_ENDING,
            text: file === undefined ? "" : printDocument({ extend: file }),
        });

        const component = [...path, "environment"];
        const written = level.get(component);
        const isLong = isObject(written) && Object.keys(written).length > 0;
        if (created) {
            level.set(isLong ? [...component, "file"] : component, created);
        }
    }

    const action = (
        <Button icon={FilePlus} look="primary" onClick={create}>
            New environment
        </Button>
    );
    return (
        <Empty actions={action}>
            {file === undefined
                ? "Exposure, bloom, fog and grading are kept in a file, which levels can share."
                : `${fileName(file)} is built in. To change it, make one that is based on it.`}
        </Empty>
    );
}

export function SourceDetails(props: DetailsProps) {
    const { level, schema, source } = props;
    const { node, component } = source;
    const type = schema.components[component];
    if (!node.path || !type) {
        return <PartOfUnit {...props} />;
    }

    const isEnvironment = component === "environment";
    const isPlaced = component === "light" || component === "reflection_probe";
    const isBlended = textOf(node.fields(component).target) !== "";
    return (
        <div class={isEnvironment ? "column fill" : "fill scroll"}>
            {isPlaced && <Placement {...props} path={node.path} />}
            <Section title={labelOf(component)} doc={type.doc}>
                <Form
                    type={type}
                    document={level}
                    at={[...node.path, component]}
                    except={
                        isEnvironment && !isBlended
                            ? ["blend"]
                            : UNUSED_KEYS.get(lightType(source) ?? "")
                    }
                    inherited={node.inherited[component]}
                />
            </Section>
            {isEnvironment && <Settings {...props} path={node.path} />}
        </div>
    );
}
