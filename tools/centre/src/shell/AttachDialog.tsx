import { attachGame } from "../link/targets";
import { askText } from "../look";

interface PortFile {
    address?: string;
    port: number;
    token: string;
}

async function attach(answer: string): Promise<undefined> {
    if (answer.startsWith("{")) {
        const { address = "127.0.0.1", port, token } = JSON.parse(answer) as PortFile;
        await attachGame({ address, port, token });
    } else {
        await attachGame({ port_file: answer });
    }
}

export async function askToAttach(): Promise<void> {
    await askText({
        title: "Attach to a game",
        label: "The path of the game's --port-file, or the text of that file",
        action: "Attach",
        check: attach,
    });
}
