import "./look/theme.css";
import { render } from "preact";
import { followProject } from "./link/project";
import { isClosedError, messageOf, RpcError } from "./link/rpc";
import { followTargets } from "./link/targets";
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

render(<App />, document.body);
void followProject();
void followTargets();
mirrorToTargets();
