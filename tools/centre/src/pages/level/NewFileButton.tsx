import { FilePlus } from "lucide-preact";
import { createDocument } from "../../documents/documents";
import { Button, askText } from "../../look";
import { openFile } from "../../shell/route";
import { newFileProblem } from "./edits/actions";

/** Asks for a name, writes `text` under it, and opens that. */
export function NewFileButton({ kind, text }: { kind: "level" | "unit"; text: string }) {
    async function create(): Promise<void> {
        const path = await askText({
            title: `New ${kind}`,
            action: "Create",
            label: "File",
            value: `new.${kind}`,
            check: (name) => newFileProblem(name, `.${kind}`),
        });
        if (path !== undefined) {
            await createDocument(path, text);
            openFile(path);
        }
    }

    return (
        <Button icon={FilePlus} onClick={create}>
            {`New ${kind}`}
        </Button>
    );
}
