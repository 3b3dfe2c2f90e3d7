import { forScreenshots } from "../harness.js";

const files = {
    "signs/title.distance_field": 'text = "Lanterns"\nwidth = 320\nheight = 80\nspread = 12\n',
    "signs/title.material": `shader = "core/shaders/distance_field.shader"
field = "signs/title.distance_field"
fill_color = [1 0.85 0.55 1]
weight = 0.06
outline_color = [0.12 0.02 0.01 1]
outline_width = 0.14
glow_color = [1 0.3 0.05 0.7]
glow_width = 0.8
`,
};

await forScreenshots({ copy: "examples/lanterns", files }, async (tools) => {
    await tools.open("fields?path=signs/title.distance_field");
    await tools.page.getByText("Glow width").waitFor();
    await tools.page.locator(".viewport[aria-busy=false]").waitFor();
    await tools.untilColor([0.5, 0.52], ([red, , blue]) => red > blue);
    await tools.screenshot("fields");
});
