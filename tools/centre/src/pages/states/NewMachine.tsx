// Starts an `.animation` file for a model.

import { Plus } from "lucide-preact";
import { Button, Dialog, showOverlay } from "../../look";
import { FileChooser } from "../../shell/FileChooser";
import { go } from "../../shell/route";
import { printDocument } from "../../sjson/print";
import { newFile } from "../content/actions";

const ANIMATED_MODELS = [".glb", ".gltf", ".fbx", ".dae", ".x"];

const NO_MODEL =
    "The project has no model that can be animated. " +
    "Import a glTF, FBX, COLLADA or .x file in the content browser.";

async function makeMachine(): Promise<void> {
    const model = await showOverlay<string | undefined>((close) => (
        <Dialog title="The model to animate" onClose={() => close(undefined)}>
            <FileChooser endings={ANIMATED_MODELS} absence={NO_MODEL} onChoose={close} />
        </Dialog>
    ));
    if (model === undefined) {
        return;
    }

    const text = printDocument({ model, layers: { body: { states: { rest: {} } } } });
    const template = { title: "State machine", ending: ".animation", text };
    const path = await newFile("", template, model.replace(/\.\w+$/, ""));
    if (path !== undefined) {
        go("states", { path });
    }
}

export function NewMachineButton() {
    return (
        <Button icon={Plus} onClick={makeMachine}>
            New state machine
        </Button>
    );
}
