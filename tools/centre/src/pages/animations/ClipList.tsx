import { Bone, FileInput, Flag, Scissors } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Document } from "../../documents/document";
import {
    askText,
    Button,
    bytesText,
    type Column,
    counted,
    Dialog,
    Empty,
    fileName,
    matchesSearch,
    Panel,
    SearchBox,
    showOverlay,
    Table,
} from "../../look";
import { FileChooser } from "../../shell/FileChooser";
import { childOf, isObject, type Value } from "../../sjson/value";
import type { AnimationFacts, Clip } from "./clips";
import { eventsOf } from "./events";
import type { Player } from "./player";

interface ClipListProps {
    player: Player;
    document: Document | undefined;
    facts: AnimationFacts | undefined;
    modelEndings: readonly string[];
}

function chooseModel(endings: readonly string[]): Promise<string | undefined> {
    return showOverlay((close) => (
        <Dialog title="Take a clip from a file" width={520} onClose={() => close(undefined)}>
            <FileChooser endings={endings} onChoose={close} />
        </Dialog>
    ));
}

/** An entry that is made from the same source as a clip's. */
function cutOf(document: Document, clip: Clip): Value {
    const entry = document.get(["clips", clip.name]);
    const file = isObject(entry) ? childOf(entry, "file") : entry;
    const source = childOf(entry, "source");
    if (file === undefined) {
        return { source: source ?? clip.name };
    }
    return source === undefined ? { file } : { file, source };
}

function columnsOf({ document, facts }: ClipListProps): Column<Clip>[] {
    const bytesOf = (clip: Clip) => facts?.clips.find(({ name }) => name === clip.name)?.bytes;

    function nameCell(clip: Clip) {
        const count = eventsOf(document, clip).length;
        return (
            <div class="row">
                <span class="clip">{clip.name}</span>
                {count > 0 && (
                    <span class="warning" title={counted(count, "event")}>
                        <Flag class="animations-flag" />
                    </span>
                )}
            </div>
        );
    }

    function sizeCell(clip: Clip) {
        const bytes = bytesOf(clip);
        return <span class="dim">{bytes === undefined ? "" : bytesText(bytes)}</span>;
    }

    return [
        { title: "Clip", cell: nameCell, sortBy: ({ name }) => name },
        {
            title: "Length",
            width: 74,
            numeric: true,
            cell: ({ duration }) => <span class="dim">{duration.toFixed(2)} s</span>,
            sortBy: ({ duration }) => duration,
        },
        { title: "Size", width: 74, numeric: true, cell: sizeCell, sortBy: (c) => bytesOf(c) ?? 0 },
    ];
}

export function ClipList(props: ClipListProps) {
    const { player, document, facts } = props;
    const [search, setSearch] = useState("");
    const clips = player.clips.value;
    const { clip } = player;

    async function addClip(suggested: string, entry: Value): Promise<void> {
        const isTaken = (text: string) => clips?.some(({ name }) => name === text);
        const name = await askText({
            title: "Add a clip",
            action: "Add",
            label: "What the game calls it",
            value: suggested,
            check: (text) => (isTaken(text) ? `There is a clip called ${text}.` : undefined),
        });
        if (name !== undefined) {
            document?.set(["clips", name], entry);
            player.choose(name);
        }
    }

    async function addFromFile(): Promise<void> {
        const path = await chooseModel(props.modelEndings);
        if (path !== undefined) {
            await addClip(fileName(path).replace(/\.[^.]*$/, ""), path);
        }
    }

    const actions = document && (
        <>
            <Button
                icon={Scissors}
                title="Cut a new clip from this one"
                disabled={!clip}
                onClick={() => clip && addClip(`${clip.name}_cut`, cutOf(document, clip))}
            />
            <Button icon={FileInput} title="Take a clip from another file" onClick={addFromFile} />
        </>
    );

    return (
        <Panel title="Clips" actions={actions}>
            {clips?.length === 0 ? (
                <Empty icon={Bone}>It has no clips.</Empty>
            ) : (
                <>
                    <div class="row animations-search">
                        <SearchBox wide value={search} onChange={setSearch} />
                    </div>
                    <Table
                        label="Clips"
                        columns={columnsOf(props)}
                        items={(clips ?? []).filter(({ name }) => matchesSearch(name, search))}
                        keyOf={({ name }) => name}
                        selected={clip?.name}
                        onSelect={({ name }) => player.choose(name)}
                        onOpen={() => (player.isPlaying.value = true)}
                    />
                </>
            )}
            {facts && facts.clips.length > 0 && (
                <footer class="animations-total dim" title="As it is saved">
                    {counted(facts.clips.length, "clip")}: {bytesText(facts.clip_bytes)}, from{" "}
                    {bytesText(facts.raw_clip_bytes)} of keys
                </footer>
            )}
        </Panel>
    );
}
