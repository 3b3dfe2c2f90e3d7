// The settings of one .shading_environment file.

import { TriangleAlert } from "lucide-preact";
import { useDocument } from "../../documents/documents";
import { WhenLoaded } from "../../documents/WhenLoaded";
import { Form } from "../../forms/Form";
import { GroupedForm } from "../../forms/GroupedForm";
import type { Type } from "../../forms/types";
import { useDeclared } from "../../forms/useDeclared";
import { Empty } from "../../look";
import { textOf } from "../level/entities/overrides";
import { DEFAULT_CONFIG, ENVIRONMENT_ENDING, inheritedSettings, loadSettings } from "./settings";

const EXTEND_KEY: Type = {
    kind: "struct",
    name: "shading_environment",
    fields: [
        {
            name: "extend",
            label: "Based on",
            doc: "An environment whose settings hold wherever this one gives none.",
            type: { kind: "path", name: "path", extensions: [ENVIRONMENT_ENDING] },
        },
    ],
};

export function EnvironmentForm({ path }: { path: string }) {
    const document = useDocument(path);
    const project = useDocument("project.sjson");
    const config = textOf(project.data.value.render_config) || DEFAULT_CONFIG;
    const settings = useDeclared(config, ".render_config", loadSettings);

    return (
        <WhenLoaded document={document}>
            <Form type={EXTEND_KEY} document={document} only={["extend"]} />
            {settings?.value && (
                <GroupedForm
                    document={document}
                    groups={settings.value}
                    inherited={inheritedSettings(document.data.value)}
                />
            )}
            {settings?.failure && (
                <Empty icon={TriangleAlert} title="The render_config cannot be read">
                    {settings.failure}
                </Empty>
            )}
        </WhenLoaded>
    );
}
