// Working a form's fields as a user does.

export function field(tools, label) {
    return tools.page.getByLabel(label, { exact: true }).and(tools.page.locator("input, select"));
}

export async function type(tools, label, text) {
    await field(tools, label).click();
    await tools.page.keyboard.press("Control+a");
    await tools.page.keyboard.type(text);
    await tools.page.keyboard.press("Enter");
}

/** Drags from the middle of an element, by so many pixels. */
export async function drag(tools, locator, right, down = 0) {
    await locator.hover();
    const box = await locator.boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await tools.page.mouse.down();
    await tools.page.mouse.move(x + right, y + down, { steps: 3 });
    await tools.page.mouse.up();
}

/** An uncompressed TGA, whose `colorAt(x, y)` gives red, green and blue. */
export function image(side, colorAt) {
    const header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, side, 0, side, 0, 24, 0x20];
    const pixels = Array.from({ length: side * side }, (_, at) =>
        colorAt(at % side, Math.floor(at / side)).reverse(),
    );
    return Buffer.from([...header, ...pixels.flat()]);
}
