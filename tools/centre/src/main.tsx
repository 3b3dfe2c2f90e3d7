import "./look/theme.css";
import { computed } from "@preact/signals";
import { render } from "preact";
import { followProject } from "./link/project";
import { isClosedError, messageOf, RpcError } from "./link/rpc";
import { failedGame, followTargets, nameOf } from "./link/targets";
import { toast } from "./look";
import { mirrorToTargets } from "./mirror/mirror";
import { App } from "./shell/App";

// What the user asked for and was refused is told here, unless a tool has a better place for it.
// A call that an engine's death cut short is no news: the engine's state shows that.
addEventListener("unhandledrejection", (event) => {
    if (event.reason instanceof RpcError) {
        event.preventDefault();
    }
    if (!isClosedError(event.reason)) {
        toast(messageOf(event.reason), "error");
    }
});

// A failure from before the page was opened is left to the tool centre.
let targetsAreKnown = false;

computed(() => failedGame.value?.id).subscribe(() => {
    const game = failedGame.peek();
    if (game && targetsAreKnown) {
        const lastLine = game.log?.trim().split("\n").at(-1) ?? "";
        toast(`${nameOf(game)} has ended in failure.\n${lastLine}`, "error");
    }
});

render(<App />, document.body);
void followProject();
mirrorToTargets();
void followTargets().then(() => (targetsAreKnown = true));
