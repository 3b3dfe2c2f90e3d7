import assert from "node:assert/strict";
import { withTools } from "./harness.js";

/** A red square. Its clip "stay" leaves it in the middle, and "leave" takes it out of sight. */
function square() {
    const corners = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0];
    const numbers = [...corners, 0, 1, ...Array(6).fill(0), 0, 99, 0, 0, 99, 0];
    const bytes = Buffer.from(new Float32Array(numbers).buffer);
    const accessor = (first, count, type, bounds) => ({
        bufferView: 0,
        byteOffset: 4 * first,
        componentType: 5126,
        count,
        type,
        ...bounds,
    });
    const clip = (name, output) => ({
        name,
        samplers: [{ input: 1, output }],
        channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
    });

    return JSON.stringify({
        asset: { version: "2.0" },
        buffers: [
            {
                byteLength: bytes.length,
                uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
            },
        ],
        bufferViews: [{ buffer: 0, byteLength: bytes.length }],
        accessors: [
            accessor(0, 6, "VEC3", { min: [-1, -1, 0], max: [1, 1, 0] }),
            accessor(18, 2, "SCALAR", { min: [0], max: [1] }),
            accessor(20, 2, "VEC3"),
            accessor(26, 2, "VEC3"),
        ],
        materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
        nodes: [{ name: "square", mesh: 0 }],
        scenes: [{ nodes: [0] }],
        animations: [clip("stay", 2), clip("leave", 3)],
    });
}

const MACHINE = `model = "square.gltf"
variables = { scared = false }

layers = {
    body = {
        states = {
            stay = "stay" // Where it starts.
        }
        transitions = [
            { to = "stay" when = "character.speed > 1" fade = 0 }
        ]
    }
}
`;

const files = {
    "project.sjson": 'render_config = "core/pipelines/unlit.render_config"',
    "square.gltf": square(),
    "square.animation": MACHINE,
};
const isRed = ([red, green]) => red > 200 && green < 50;

withTools("The state machine editor", { files, size: [960, 700] }, async (tools) => {
    const { page } = tools;

    async function answer(text) {
        await page.getByRole("dialog").getByLabel("Name").fill(text);
        await page.keyboard.press("Enter");
    }

    await tools.step("adds a state, and a transition to it by a drag", async () => {
        await tools.open("states?path=square.animation");
        await page.getByLabel("In stay").waitFor();
        await tools.untilColor([0.5, 0.5], isRed);

        await page.keyboard.press("a");
        await answer("leave");
        await tools.button("State stay").dragTo(tools.button("State leave"));
        await page.getByLabel("When", { exact: true }).fill("scarred");
        await page.keyboard.press("Enter");
        await page.locator(".form-note").getByText('did you mean "scared"').waitFor();

        await page.getByLabel("When", { exact: true }).fill("scared");
        await page.keyboard.press("Enter");
        await page.keyboard.press("Control+s");
        const added = '0 }\n            { from = "stay" to = "leave" when = "scared" }';
        const wanted = MACHINE.replace("starts.", 'starts.\n            leave = "leave"');
        await tools.untilFile("square.animation", wanted.replace("0 }", added));
    });

    await tools.step("follows a variable and a pretend character", async () => {
        await page.getByRole("checkbox", { name: "scared" }).check();
        await page.getByLabel("In leave").waitFor();
        await tools.untilColor([0.5, 0.5], (color) => !isRed(color));

        await page.getByRole("checkbox", { name: "scared" }).uncheck();
        await page.getByLabel("Slide character.speed").press("End");
        await page.getByLabel("In stay").waitFor();
        await tools.untilColor([0.5, 0.5], isRed);
        await tools.button("Pause").click();
    });

    await tools.step("mends what names a state or a variable that changes", async () => {
        await tools.button("State stay").click();
        await page.keyboard.press("F2");
        await answer("home");
        await tools.button("scared").click();
        await page.keyboard.press("F2");
        await answer("afraid");
        await tools.button("afraid").waitFor();
        await page.keyboard.press("Control+s");
        const renamed = await tools.untilFile(
            "square.animation",
            /from = "home" to = "leave" when = "afraid"/,
        );
        assert.match(renamed, /home = "stay" \/\/ Where it starts\.[^]*to = "home" when/);

        await tools.button("State leave").click();
        await page.keyboard.press("Delete");
        await page.keyboard.press("Control+s");
        const left = MACHINE.replace("scared", "afraid").replace("stay =", "home =");
        await tools.untilFile("square.animation", left.replace('to = "stay"', 'to = "home"'));
    });
});
