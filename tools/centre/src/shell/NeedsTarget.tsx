import { Gamepad2, Play, Plug } from "lucide-preact";
import { type ComponentChildren, Fragment } from "preact";
import type { Engine } from "../link/engine";
import { target } from "../link/targets";
import { Button, Empty } from "../look";
import { askToAttach } from "./AttachDialog";
import { runProject } from "./running";

/** Gives its child the chosen game, and makes the child anew when that changes. */
export function NeedsTarget({ children }: { children: (engine: Engine) => ComponentChildren }) {
    const game = target.value;
    if (game) {
        return <Fragment key={game.id}>{children(game.engine)}</Fragment>;
    }

    const actions = (
        <>
            <Button icon={Play} look="primary" onClick={() => runProject()}>
                Run the project
            </Button>
            <Button icon={Plug} onClick={askToAttach}>
                Attach to a game
            </Button>
        </>
    );
    return (
        <Empty icon={Gamepad2} title="No game is running" actions={actions}>
            This tool looks into a running game, on this machine or another.
        </Empty>
    );
}
