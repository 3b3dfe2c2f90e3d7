import { forScreenshots } from "../harness.js";

await forScreenshots({ copy: "examples/lanterns" }, async (tools) => {
    await tools.open("centre");
    await tools.button("Run the game").click();
    await tools.engine("game");
    await tools.page.keyboard.press("Control+p");
    await tools.page.getByRole("listbox").getByRole("option").first().waitFor();
    await tools.look("centre");
});
