import assert from "node:assert/strict";
import { Workbench, isRed } from "./entities.js";
import { withTools } from "./harness.js";

const LAMP = `mesh = "core/models/cube"
children = [
    { name = "shade" position = [0 1 0] mesh = { model = "core/models/sphere" tint = [1 0 0 1] } }
    { name = "bulb" position = [0 2 0] light = { type = "point" range = 8 } }
]
`;

const POST = `// A lamp for the street.
unit = "lamp.unit"
`;

const SHADE = [0.5, 0.42];
const files = { "lamp.unit": LAMP, "post.unit": POST };

withTools("The unit editor", { files, size: [900, 520] }, async (tools) => {
    const unit = new Workbench(tools, "post.unit");

    await tools.step("overrides a part of the unit that it is made from", async () => {
        await unit.open("unit?path=post.unit");
        await tools.untilColor(SHADE, isRed);

        await unit.row("bulb").click();
        await tools.button("Override here").click();
        await unit.type("Light", "range", 3);
        assert.deepEqual((await unit.save()).children, [{ name: "bulb", light: { range: 3 } }]);

        await tools.button("Revert light.range").click();
        assert.deepEqual((await unit.save()).children, [{ name: "bulb" }]);
    });

    await tools.step("takes a part away, and brings it back", async () => {
        await unit.row("shade").click();
        await tools.page.keyboard.press("Delete");
        await tools.untilColor(SHADE, (color) => !isRed(color));
        assert.deepEqual((await unit.save()).children[1], { name: "shade", remove: true });

        await unit.row("shade").click();
        await tools.button("Bring it back").click();
        await tools.untilColor(SHADE, isRed);
    });

    await tools.step("adds a collider, fits it to the meshes, and drags a face", async () => {
        await unit.row("post").click();
        await unit.addComponent("collider");
        await tools.button("Fit Collider to the meshes").click();
        await tools.page.getByText("size = [1 2 1]").waitFor();

        await tools.page.keyboard.press("t");
        await unit.drag("Move the top face", [0, 12], "Y 1.5 m");
        assert.deepEqual((await unit.save()).collider, { size: [1, 1.5, 1], offset: [0, 0.25, 0] });
    });

    await tools.step("adds a socket and a child, and leaves the rest of the text", async () => {
        await unit.add("Socket", "socket");
        await tools.page.keyboard.press("w");
        await unit.drag("Move along X", [12, 4], "X 0.5 m");
        await tools.page.keyboard.press("F2");
        await unit.answer("hook");
        await unit.untilSelected("hook");
        await unit.add("Sound", "sound");

        const { sockets, children } = await unit.save();
        assert.deepEqual(sockets, { hook: { position: [0.5, 0, 0] } });
        assert.deepEqual(
            children.map(({ name }) => name),
            ["bulb", "sound"],
        );
        assert(tools.read("post.unit").startsWith(POST));
        assert.equal(tools.read("lamp.unit"), LAMP);
    });
});
