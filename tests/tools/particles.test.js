import assert from "node:assert/strict";
import { withTools } from "./harness.js";

// One large square that stands still, so the middle of the picture has its colour.
const EFFECT = `// A marker.
warm_up = 1
systems = {
    marker = {
        life = 1000
        size = 1 // In metres.
        color = [1 0 0]
        controllers = [
            { type = "rate" per_second = 100 }
        ]
        capacity = 3
        look = { type = "billboard" sprite = "square" }
    }
}
`;

const files = {
    "project.sjson": 'render_config = "core/pipelines/unlit.render_config"',
    "marker.effect": EFFECT,
};
const MIDDLE = [0.5, 0.45];

withTools("The particle editor", { files, size: [960, 560] }, async (tools) => {
    const { page } = tools;

    async function type(field, text) {
        await field.click();
        await page.keyboard.press("Control+a");
        await page.keyboard.type(text);
        await page.keyboard.press("Enter");
    }

    await tools.step("plays the effect, and follows a field before it is saved", async () => {
        await tools.open("particles?path=marker.effect");
        await tools.untilColor(MIDDLE, ([red, green]) => red > 200 && green < 50);
        await page.getByText("3 particles").waitFor();

        await type(page.getByLabel("Color", { exact: true }), "#ffff00");
        await tools.untilColor(MIDDLE, ([red, green]) => red > 200 && green > 200);
        assert.equal(tools.read("marker.effect"), EFFECT);
    });

    await tools.step("adds a controller, edits its gradient, and saves only that", async () => {
        await tools.button("Add a controller").click();
        await page.getByRole("menuitem", { name: "Color" }).click();
        await type(page.getByLabel("Key color", { exact: true }), "#00ff00");
        await tools.untilColor(MIDDLE, ([red, green]) => red < 100 && green > 200);

        await tools.button("Pause").click();
        await page.keyboard.press("Control+s");
        const added = '100 }\n            { type = "color" curve = [[0 0 1 0 1] [1 1 1 1 1]] }';
        const wanted = EFFECT.replace("[1 0 0]", "[1 1 0]").replace("100 }", added);
        await tools.untilFile("marker.effect", wanted);
    });

    await tools.step("reorders the stack, and will not save one that emits nothing", async () => {
        const row = (name) => page.getByRole("treeitem").getByText(name, { exact: true });
        await row("Color").dragTo(row("Rate"), { targetPosition: { x: 4, y: 0 } });
        await page.keyboard.press("Control+s");
        const saved = await tools.untilFile("marker.effect", /"color".*\n.*"rate"/);

        await row("Rate").click();
        await page.keyboard.press("Delete");
        await page
            .getByRole("region", { name: "System", exact: true })
            .getByText("makes no particles")
            .waitFor();
        await page.keyboard.press("Control+s");
        await page.getByText("was not saved").waitFor();
        assert.equal(tools.read("marker.effect"), saved);

        await page.keyboard.press("Control+z");
        await page.getByRole("img", { name: "Saved", exact: true }).waitFor();
    });
});
