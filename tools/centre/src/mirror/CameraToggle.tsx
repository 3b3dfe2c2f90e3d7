import { batch } from "@preact/signals";
import { Video } from "lucide-preact";
import { targets } from "../link/targets";
import { Button } from "../look";
import { mirroringOf, setMirroring } from "./mirror";

/** For all the games at once. */
export function CameraToggle() {
    const games = targets.value;
    const isOn = games.some((game) => mirroringOf(game).camera);
    const toggle = () =>
        batch(() => games.forEach((game) => setMirroring(game, { camera: !isOn })));

    return (
        <Button
            icon={Video}
            title="Mirror the level editor's camera"
            pressed={isOn}
            disabled={games.length === 0}
            onClick={toggle}
        />
    );
}
