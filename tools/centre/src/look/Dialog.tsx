import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./controls";
import { showOverlay } from "./overlay";

interface DialogProps {
    title: string;
    /** Escape was pressed. */
    onClose: () => void;
    /** Enter was pressed in a field, or a `<Button submit>` was. */
    onSubmit?: () => unknown;
    actions?: ComponentChildren;
    width?: number;
    children: ComponentChildren;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, onSubmit, actions, width = 440, children }: DialogProps) {
    const element = useRef<HTMLDialogElement>(null);
    useLayoutEffect(() => element.current?.showModal(), []);

    function cancel(event: Event): void {
        event.preventDefault();
        onClose();
    }

    function submit(event: Event): void {
        event.preventDefault();
        onSubmit?.();
    }

    return (
        <dialog class="dialog" ref={element} aria-label={title} style={{ width }} onCancel={cancel}>
            <form onSubmit={submit}>
                <h2>{title}</h2>
                <div class="dialog-body">{children}</div>
                {actions && <footer class="row">{actions}</footer>}
            </form>
        </dialog>
    );
}

/** A label above a field. */
export function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
    return (
        <label class="labelled">
            <span class="dim">{label}</span>
            {children}
        </label>
    );
}

interface Question {
    title: string;
    /** The words on the button that says yes. */
    action: string;
}

export function confirmAction(question: Question & { text: string; danger?: boolean }) {
    return showOverlay<boolean>((close) => (
        <Dialog
            title={question.title}
            onClose={() => close(false)}
            actions={
                <>
                    <Button onClick={() => close(false)}>Cancel</Button>
                    <Button
                        look={question.danger ? "danger" : "primary"}
                        onClick={() => close(true)}
                    >
                        {question.action}
                    </Button>
                </>
            }
        >
            <p>{question.text}</p>
        </Dialog>
    ));
}

interface TextQuestion extends Question {
    label: string;
    value?: string;
    /** Gives what is wrong with an answer, or throws it. The dialog stays open to show that. */
    check?: (text: string) => string | undefined | Promise<string | undefined>;
}

function TextDialog(props: TextQuestion & { close: (text: string | undefined) => void }) {
    const [text, setText] = useState(props.value ?? "");
    const [problem, setProblem] = useState<string>();
    const answer = text.trim();

    async function submit(): Promise<void> {
        const checking = Promise.resolve().then(() => props.check?.(answer));
        const found = await checking.catch((error: Error) => error.message);
        setProblem(found);
        if (found === undefined) {
            props.close(answer);
        }
    }

    const actions = (
        <>
            <Button onClick={() => props.close(undefined)}>Cancel</Button>
            <Button look="primary" submit disabled={answer === ""}>
                {props.action}
            </Button>
        </>
    );
    return (
        <Dialog
            title={props.title}
            onClose={() => props.close(undefined)}
            onSubmit={submit}
            actions={actions}
        >
            <Labelled label={props.label}>
                <input
                    value={text}
                    spellcheck={false}
                    aria-invalid={problem !== undefined}
                    onFocus={(event) => event.currentTarget.select()}
                    onInput={(event) => setText(event.currentTarget.value)}
                />
            </Labelled>
            {problem !== undefined && (
                <p class="error" role="alert">
                    {problem}
                </p>
            )}
        </Dialog>
    );
}

/** Gives undefined if the user cancels. */
export function askText(question: TextQuestion): Promise<string | undefined> {
    return showOverlay((close) => <TextDialog {...question} close={close} />);
}
