// The texture manager: every image's size, and the import settings of one, with the engine's picture.

import { CopyCheck, Image, Ruler } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Document } from "../../documents/document";
import { DocumentBar } from "../../documents/DocumentBar";
import { openDocument, unsavedDocuments, useDocument } from "../../documents/documents";
import { useFollowDocuments } from "../../documents/follow";
import { ProblemList } from "../../documents/ProblemList";
import { WhenLoaded } from "../../documents/WhenLoaded";
import { Form } from "../../forms/Form";
import { type Type, useSchema } from "../../forms/schema";
import { Section } from "../../forms/Section";
import { type Engine, useEditorEngine } from "../../link/engine";
import { type ProjectFile, endsWithAny, files, isBuiltIn } from "../../link/project";
import { Button, Empty, SearchBox, Select, Spacer, Split, Tool, Toolbar } from "../../look";
import { bytesText, confirmAction, counted, matchesSearch, toast } from "../../look";
import { go, route } from "../../shell/route";
import { Viewport } from "../../viewport/Viewport";
import { pages } from "../pages";
import { findingOf, requestFacts } from "./facts";
import { TextureTable, sizeText } from "./TextureTable";
import "./textures.css";

const IMAGE_ENDINGS = pages.find(({ name }) => name === "textures")?.opens ?? [];
const SETTINGS_ENDING = ".import";

const USAGES = [
    ["", "As color"],
    ["?data", "As data"],
    ["?normal", "As normals"],
] as const;

/** The copies stay unsaved, so each can still be looked at or undone. */
async function copySettings(from: Document, images: readonly ProjectFile[]): Promise<void> {
    const count = counted(images.length, "image");
    const text = `This replaces the import settings of the ${count} in the list. Save writes them.`;
    if (await confirmAction({ title: "Use these settings for all", text, action: "Replace" })) {
        const settings = from.data.peek();
        const documents = await Promise.all(
            images.map(({ path }) => openDocument(path + SETTINGS_ENDING)),
        );
        documents.forEach((document) => document.set([], settings));
        toast(`${count} now have the same settings.`);
    }
}

function Result({ path, isStale }: { path: string; isStale: boolean }) {
    useEffect(() => requestFacts(path), [path]);
    const { facts, failure } = findingOf(path) ?? {};
    const rows = facts && [
        ["Pixels", sizeText(facts)],
        ["Format", facts.format],
        ["Mip levels", String(facts.mips)],
        ["Shape", facts.layers > 1 ? `${facts.shape}, ${facts.layers} layers` : facts.shape],
        ["Memory", bytesText(facts.bytes)],
    ];

    return (
        <Section title={isStale ? "Compiled, as last saved" : "Compiled"}>
            <dl class={isStale ? "textures-facts faint" : "textures-facts"}>
                {rows?.map(([name, value]) => (
                    <div key={name}>
                        <dt>{name}</dt>
                        <dd>{value}</dd>
                    </div>
                ))}
                {failure && <dd class="error">{failure}</dd>}
            </dl>
        </Section>
    );
}

interface DetailsProps {
    path: string;
    engine: Engine;
    type: Type | undefined;
    listed: readonly ProjectFile[];
}

function Details({ path, engine, type, listed }: DetailsProps) {
    const settings = useDocument(path + SETTINGS_ENDING);
    const [usage, setUsage] = useState<string>("");
    const usages = <Select title="Usage" value={usage} choices={USAGES} onChange={setUsage} />;
    const share = listed.length > 1 && (
        <Button
            icon={CopyCheck}
            title="Use these settings for every listed image"
            onClick={() => copySettings(settings, listed)}
        />
    );

    return (
        <Split name="textures:settings" side="bottom" size={190}>
            <>
                <Viewport engine={engine} show={path + usage} tools={usages} />
                <ProblemList document={settings} />
            </>
            <div class="textures-details">
                <Section title="Import settings" actions={share}>
                    <WhenLoaded document={settings} mayBeMissing>
                        {type && <Form type={type} document={settings} />}
                    </WhenLoaded>
                </Section>
                <Result path={path} isStale={settings.dirty.value} />
            </div>
        </Split>
    );
}

function SettingsBar({ path }: { path: string }) {
    const isOfImage = (document: Document) =>
        endsWithAny(
            document.path,
            IMAGE_ENDINGS.map((ending) => ending + SETTINGS_ENDING),
        );
    const settings = useDocument(path + SETTINGS_ENDING);
    return (
        <DocumentBar document={settings} companions={unsavedDocuments.value.filter(isOfImage)} />
    );
}

function Total({ images }: { images: readonly ProjectFile[] }) {
    const known = images.flatMap(({ path }) => findingOf(path) ?? []);
    const bytes = known.reduce((sum, { facts }) => sum + (facts?.bytes ?? 0), 0);
    const isComplete = known.length === images.length;
    return (
        <footer class="textures-total row dim">
            <span class="fill">
                {counted(images.length, "image")}, {isComplete ? "" : "at least "}
                {bytesText(bytes)} in memory
            </span>
            {!isComplete && (
                <Button
                    icon={Ruler}
                    look="quiet"
                    onClick={() => images.forEach(({ path }) => requestFacts(path))}
                >
                    Measure all
                </Button>
            )}
        </footer>
    );
}

function TextureManager({ images }: { images: readonly ProjectFile[] }) {
    const engine = useEditorEngine();
    const type = useSchema(engine)?.resources.texture?.settings;
    const [search, setSearch] = useState("");
    useFollowDocuments(engine);

    const listed = useMemo(
        () => images.filter(({ path }) => matchesSearch(path, search)),
        [images, search],
    );
    const path = route.value.query.path ?? images[0]?.path ?? "";

    return (
        <Tool>
            <Toolbar>
                <SettingsBar path={path} />
                <Spacer />
                <SearchBox placeholder="Find an image" value={search} onChange={setSearch} />
            </Toolbar>
            <Split name="textures:table" side="left" size={600}>
                <div class="panel">
                    <TextureTable
                        images={listed}
                        selected={path}
                        onSelect={(path) => go("textures", { path })}
                    />
                    <Total images={listed} />
                </div>
                <Details path={path} engine={engine} type={type} listed={listed} />
            </Split>
        </Tool>
    );
}

export default function TexturesPage() {
    const isImage = ({ path }: ProjectFile) => endsWithAny(path, IMAGE_ENDINGS) && !isBuiltIn(path);
    const images = useMemo(() => files.value?.filter(isImage), [files.value]);

    if (images?.length === 0 && !route.value.query.path) {
        return (
            <Empty icon={Image} title="The project has no images">
                Put a file in its folder, and it appears here: {IMAGE_ENDINGS.join(" ")}
            </Empty>
        );
    }
    return images ? <TextureManager images={images} /> : null;
}
