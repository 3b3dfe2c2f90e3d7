// A level's lights, sky and shading environment, around the engine's picture of it.

import { computed, signal } from "@preact/signals";
import { Eye, Lightbulb, Map as MapIcon, Plus, Trash2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Document } from "../../documents/document";
import { DocumentBar } from "../../documents/DocumentBar";
import { unsavedDocuments, useDocument } from "../../documents/documents";
import { ProblemList } from "../../documents/ProblemList";
import { WhenLoaded } from "../../documents/WhenLoaded";
import { type Schema, useSchema } from "../../forms/schema";
import type { Engine } from "../../link/engine";
import {
    Button,
    Empty,
    Panel,
    Spacer,
    Split,
    Tool,
    Toolbar,
    openMenu,
    useStored,
} from "../../look";
import { go } from "../../shell/route";
import { type KeyPath, samePath } from "../../sjson/value";
import { ONE, UP, type Vec3, ZERO, addScaled } from "../../viewport/vectors";
import type { View } from "../../viewport/view";
import { Viewport } from "../../viewport/Viewport";
import { levelCamera } from "../level/camera";
import { addEntities, removeEntities } from "../level/edits/structure";
import { EntityNode, isWritten } from "../level/entities/node";
import { tidy, worldPosition } from "../level/entities/poses";
import { Units } from "../level/entities/units";
import { placeCamera, rememberCamera } from "../level/viewpoint";
import { ENVIRONMENT_ENDING } from "./settings";
import { SourceDetails, settingsDocumentOf } from "./SourceDetails";
import { RECIPES, type Recipe, type Source, hasPosition, sourcesOf } from "./sources";
import { Markers, SourceList, nameOf } from "./SourceViews";

/** The path follows a source that is renamed or has just been added. */
interface Choice {
    readonly id?: string;
    readonly path: KeyPath | undefined;
    readonly component: string;
}

function findChosen(sources: readonly Source[], choice: Choice | undefined): Source | undefined {
    const isAtPath = ({ node, component }: Source) =>
        component === choice?.component &&
        node.path &&
        choice.path &&
        samePath(node.path, choice.path);
    const first = sources.find(({ component }) => component === "light") ?? sources[0];
    return sources.find(({ id }) => id === choice?.id) ?? sources.find(isAtPath) ?? first;
}

/** A little above whatever is in the middle of the picture. */
async function placeInView(view: View | undefined): Promise<Vec3> {
    const size = view?.size.peek();
    const hit = size && (await view?.pick({ x: size.width / 2, y: size.height / 2 }));
    return tidy(addScaled(hit?.position ?? ZERO, hit?.normal ?? UP, 2), 1);
}

/** An entity that is more than this source loses only the component. */
function removeSource(level: Document, { node, component }: Source): void {
    if (node.components.length === 1 && !node.hasChildren) {
        removeEntities(level, [node]);
    } else if (node.path) {
        level.set([...node.path, component], node.inherited[component] ? false : undefined);
    }
}

function useSources(level: Document, schema: Schema | undefined) {
    const found = useMemo(() => {
        const units = new Units(signal(schema));
        return computed(() => {
            const root = EntityNode.root(level.data.value, false, units.library.value);
            return { root, sources: sourcesOf(root) };
        });
    }, [level, schema]);
    return found.value;
}

/** Undo acts on whichever of the two files was changed last. */
function useLastEdited(level: Document, settings: Document | undefined): Document {
    const [isSettings, setIsSettings] = useState(false);
    useEffect(() => {
        const stops = [
            settings?.text.subscribe(() => setIsSettings(true)),
            level.text.subscribe(() => setIsSettings(false)),
        ];
        setIsSettings(settings !== undefined && !level.dirty.peek());
        return () => stops.forEach((stop) => stop?.());
    }, [level, settings]);
    return isSettings && settings ? settings : level;
}

export function LevelLighting({ path, engine }: { path: string; engine: Engine }) {
    const level = useDocument(path);
    const schema = useSchema(engine);
    const [staged, setStaged] = useState<{ view: View }>();
    const [choice, choose] = useState<Choice>();
    const [showsMarkers, setShowsMarkers] = useStored("lighting:markers", true);

    const { root, sources } = useSources(level, schema);

    const isLoaded = level.state.value !== "loading";
    useLayoutEffect(() => {
        if (isLoaded) {
            placeCamera(path, root);
        }
        return () => rememberCamera(path);
    }, [path, isLoaded]);

    const selected = findChosen(sources, choice);
    const select = ({ id, node, component }: Source) => choose({ id, path: node.path, component });
    const shared = { sources, selected, onSelect: select };
    const current = useLastEdited(level, settingsDocumentOf(selected));
    const environments = unsavedDocuments.value.filter((one) =>
        one.path.endsWith(ENVIRONMENT_ENDING),
    );

    // The engine draws the reach of a light or a probe that is selected.
    const outlined =
        showsMarkers && selected && hasPosition(selected) ? selected.node.path : undefined;
    useEffect(() => {
        if (staged) {
            void engine.call("editor.select", [outlined ? [outlined] : []]);
        }
    }, [staged, outlined?.join()]);

    async function add({ make, component }: Recipe): Promise<void> {
        const entity = make(await placeInView(staged?.view));
        if (isWritten(root)) {
            choose({ path: addEntities(level, root, [entity])[0], component });
        }
    }

    const additions = RECIPES.map((recipe) => ({
        label: recipe.title,
        disabled:
            recipe.isSingle && sources.some(({ component }) => component === recipe.component),
        run: () => add(recipe),
    }));
    const listActions = (
        <>
            <Button icon={Plus} look="quiet" onClick={(event) => openMenu(event, additions)}>
                Add
            </Button>
            <Button
                icon={Trash2}
                title="Remove"
                shortcut="Delete"
                disabled={!selected?.node.path}
                onClick={() => selected && removeSource(level, selected)}
            />
        </>
    );

    function frame(): void {
        const target = selected && hasPosition(selected) ? worldPosition(selected.node) : undefined;
        if (target) {
            staged?.view.frameBounds({
                min: addScaled(target, ONE, -2),
                max: addScaled(target, ONE, 2),
            });
        } else {
            void staged?.view.frame();
        }
    }

    return (
        <Tool>
            <Toolbar>
                <DocumentBar document={current} companions={[level, ...environments]} />
                <Spacer />
                <Button icon={MapIcon} onClick={() => go("level", { path })}>
                    Level editor
                </Button>
            </Toolbar>
            <Split name="lighting:list" side="left" size={240}>
                <Panel title="Lights" actions={listActions}>
                    {sources.length > 0 ? (
                        <SourceList {...shared} />
                    ) : (
                        <Empty>It has none yet.</Empty>
                    )}
                </Panel>
                <Split name="lighting:details" side="right" size={360}>
                    <>
                        <Viewport
                            engine={engine}
                            show={path}
                            camera={levelCamera}
                            onShown={(_, view) => setStaged({ view })}
                            onFrame={frame}
                            tools={
                                <Button
                                    icon={Eye}
                                    title="Show markers"
                                    shortcut="H"
                                    pressed={showsMarkers}
                                    onClick={() => setShowsMarkers(!showsMarkers)}
                                />
                            }
                        >
                            {showsMarkers && <Markers {...shared} level={level} />}
                        </Viewport>
                        <ProblemList document={current} />
                    </>
                    <Panel title={selected ? nameOf(selected) : "Properties"}>
                        <WhenLoaded document={level}>
                            {selected ? (
                                schema && (
                                    <SourceDetails
                                        level={level}
                                        schema={schema}
                                        source={selected}
                                    />
                                )
                            ) : (
                                <Empty icon={Lightbulb}>Add a sun, a sky or a lamp.</Empty>
                            )}
                        </WhenLoaded>
                    </Panel>
                </Split>
            </Split>
        </Tool>
    );
}
