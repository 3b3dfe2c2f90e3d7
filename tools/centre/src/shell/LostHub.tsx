import { Download, Unplug } from "lucide-preact";
import { unsavedDocuments } from "../documents/documents";
import { Button, download, Empty, fileName } from "../look";

/** Nothing can be saved without the hub, so unsaved work is offered as downloads. */
export function LostHub() {
    const unsaved = unsavedDocuments.value;
    const downloads = unsaved.map((one) => (
        <Button
            key={one.path}
            icon={Download}
            onClick={() => download(fileName(one.path), one.text.value)}
        >
            {one.path}
        </Button>
    ));

    return (
        <div class="lost-hub" role="alert">
            <Empty icon={Unplug} title="Not connected" actions={downloads}>
                Run <code>cirrate tools</code>, and open the address that it prints, with its token.
                {unsaved.length > 0 && " Before you close this page, take your unsaved files:"}
            </Empty>
        </div>
    );
}
