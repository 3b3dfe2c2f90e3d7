import { Eye, EyeOff, Square, Unplug } from "lucide-preact";
import { useState } from "preact/hooks";
import { stopTarget, type Target } from "../../link/targets";
import { Badge, Button, Checkbox, Empty, Spacer } from "../../look";
import { mirroringOf, setMirroring } from "../../mirror/mirror";
import { Viewport } from "../../viewport/Viewport";

function Picture({ target, isShown }: { target: Target; isShown: boolean }) {
    return (
        <div class="target-picture">
            {isShown ? (
                <Viewport engine={target.engine} />
            ) : (
                <Empty icon={EyeOff}>Its picture is not being sent.</Empty>
            )}
        </div>
    );
}

export function TargetCard({ target }: { target: Target }) {
    // Pictures are sent as they are, which could fill a network.
    const isNear = target.kind === "game" || target.address === "127.0.0.1";
    const [showsPicture, setShowsPicture] = useState(isNear);
    const isAttached = target.kind === "attached";
    const mirroring = mirroringOf(target);

    return (
        <section class="target-card" aria-label={target.name}>
            <header class="row">
                <h3 class="clip">{target.name}</h3>
                <Badge tone={target.state === "running" ? "good" : "dim"}>
                    {isAttached ? "attached" : target.state}
                </Badge>
                <Spacer />
                <Button
                    icon={Eye}
                    title="Show its picture"
                    pressed={showsPicture}
                    onClick={() => setShowsPicture(!showsPicture)}
                />
                <Button
                    icon={isAttached ? Unplug : Square}
                    title={isAttached ? "Detach, and leave it running" : "Stop it"}
                    onClick={() => stopTarget(target)}
                />
            </header>
            <Picture target={target} isShown={showsPicture} />
            <footer class="row">
                <span class="dim">Mirror</span>
                <Checkbox
                    title="It shows each tweak at once, and returns to the files when this is off"
                    checked={mirroring.edits}
                    onChange={(edits) => setMirroring(target, { edits })}
                >
                    Unsaved edits
                </Checkbox>
                <Checkbox
                    title="It is drawn from where the level editor looks"
                    checked={mirroring.camera}
                    onChange={(camera) => setMirroring(target, { camera })}
                >
                    Editor's camera
                </Checkbox>
            </footer>
        </section>
    );
}
