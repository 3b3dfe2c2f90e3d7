import { useState } from "preact/hooks";
import { createDocument } from "../../documents/documents";
import { messageOf } from "../../link/rpc";
import { Button, Dialog, Labelled, showOverlay } from "../../look";
import { emptyCatalogue } from "./catalogue";
import { languageNames } from "./languages";
import { examplesOf, pluralFormsOf } from "./plurals";

const CODE = /^[a-z]{2,3}(_[A-Za-z0-9]{2,4})?$/;

function AddLanguage({ close }: { close: (code: string | undefined) => void }) {
    const [code, setCode] = useState("");
    const [typedForms, setTypedForms] = useState<string>();
    const [problem, setProblem] = useState<string>();
    const pluralForms = typedForms ?? pluralFormsOf(code);
    const examples = examplesOf(pluralForms);

    async function add(): Promise<void> {
        if (!CODE.test(code)) {
            setProblem("Give a code such as pl or pt_BR.");
        } else if (!/^nplurals=[1-9]; *plural=.+/.test(pluralForms) || examples.includes("")) {
            setProblem("Write it as nplurals=2; plural=n != 1; with some number for each form.");
        } else {
            await createDocument(`locale/${code}.po`, emptyCatalogue(code, pluralForms)).then(
                () => close(code),
                (error) => setProblem(messageOf(error)),
            );
        }
    }

    const actions = (
        <>
            <Button onClick={() => close(undefined)}>Cancel</Button>
            <Button look="primary" submit>
                Add
            </Button>
        </>
    );
    return (
        <Dialog
            title="Add a language"
            width={520}
            onClose={() => close(undefined)}
            onSubmit={add}
            actions={actions}
        >
            <Labelled label="Language code">
                <input
                    list="localiser-codes"
                    placeholder="pl, ja, pt_BR"
                    value={code}
                    onInput={(event) => setCode(event.currentTarget.value.trim())}
                />
            </Labelled>
            <datalist id="localiser-codes">
                {[...languageNames.value].map(([value, name]) => (
                    <option key={value} value={value} label={name} />
                ))}
            </datalist>
            <Labelled label="Plural forms">
                <input
                    class="mono"
                    value={pluralForms}
                    onInput={(event) => setTypedForms(event.currentTarget.value)}
                />
            </Labelled>
            <p class="faint">
                {examples.map((numbers) => `For ${numbers || "no number"}`).join(" · ")}
            </p>
            {problem && (
                <p class="error" role="alert">
                    {problem}
                </p>
            )}
        </Dialog>
    );
}

/** Gives the new language's code. */
export function askForLanguage(): Promise<string | undefined> {
    return showOverlay((close) => <AddLanguage close={close} />);
}
