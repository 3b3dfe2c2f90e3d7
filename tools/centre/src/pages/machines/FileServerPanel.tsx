import { Copy, Play, Square } from "lucide-preact";
import { Badge, Button, Panel, toast, useStored } from "../../look";
import { fileServer, fileServerLog, startFileServer, stopFileServer } from "./fileServer";

function Snippet({ name, text }: { name: string; text: string }) {
    async function copy(): Promise<void> {
        await navigator.clipboard.writeText(text);
        toast("Copied");
    }

    return (
        <div class="snippet">
            <code aria-label={name}>{text}</code>
            <Button icon={Copy} title={`Copy ${name.toLowerCase()}`} onClick={copy} />
        </div>
    );
}

function Steps({ portFile }: { portFile: string }) {
    const command = "cirrate run server.json --listen ITS_ADDRESS --port-file game.json";
    return (
        <ol class="machine-steps">
            <li>
                On the other machine, save this as <code>server.json</code>.
                <Snippet name="The port file" text={portFile} />
            </li>
            <li>
                Run the game there. It needs none of the project's files.
                <Snippet name="The command" text={command} />
            </li>
            <li>
                Choose Attach here, and paste the text of its <code>game.json</code>.
            </li>
        </ol>
    );
}

function AddressForm() {
    const [address, setAddress] = useStored("file-server:address", "");
    const isStopped = fileServer.value.state === "stopped";

    function submit(event: Event): void {
        event.preventDefault();
        void (isStopped ? startFileServer(address.trim()) : stopFileServer());
    }

    return (
        <form class="row" onSubmit={submit}>
            <label class="row fill">
                <span class="dim">Address</span>
                <input
                    class="fill"
                    value={address}
                    placeholder="127.0.0.1"
                    title="This machine's IPv4 address on the network that the other one is on"
                    disabled={!isStopped}
                    onInput={(event) => setAddress(event.currentTarget.value)}
                />
            </label>
            <Button submit icon={isStopped ? Play : Square} look={isStopped ? "primary" : "plain"}>
                {isStopped ? "Serve" : "Stop serving"}
            </Button>
        </form>
    );
}

export function FileServerPanel() {
    const server = fileServer.value;
    const log = fileServerLog.value;
    const badge = <Badge tone={server.state === "serving" ? "good" : "dim"}>{server.state}</Badge>;

    return (
        <Panel title="File server" actions={badge}>
            <div class="file-server padded">
                <p class="dim">
                    Compiles this project for games on other machines, which reload as it changes.
                    Nothing is encrypted, so use it on a network that you trust.
                </p>
                <AddressForm />
                {server.state === "serving" && <Steps portFile={server.portFile} />}
                {log.length > 0 && (
                    <div class="file-server-log mono" role="log">
                        {log.map((line, index) => (
                            <div key={index} class={line.includes("error:") ? "error" : "dim"}>
                                {line}
                            </div>
                        ))}
                    </div>
                )}
            </div>
        </Panel>
    );
}
