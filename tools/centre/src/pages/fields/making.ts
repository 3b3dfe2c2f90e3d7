// Starts a distance field, and the material that draws it.

import { createDocument } from "../../documents/documents";
import { files, putFile } from "../../link/project";
import { askText, fileName } from "../../look";
import { go } from "../../shell/route";
import { printDocument } from "../../sjson/print";
import type { ValueObject } from "../../sjson/value";

export const ENDING = ".distance_field";
export const SHADER = "core/shaders/distance_field.shader";

// The longer side of the picture that is made of a drawing.
const DRAWING_SIDE = 1024;

export function materialOf(path: string): string {
    return `${path.slice(0, -ENDING.length)}.material`;
}

export function materialText(path: string): string {
    return printDocument({ shader: SHADER, field: path });
}

/** Asks for its path, and has `prepare` give its keys. */
async function make(name: string, prepare: (stem: string) => Promise<ValueObject>): Promise<void> {
    async function create(answer: string): Promise<string | undefined> {
        const stem = answer.endsWith(ENDING) ? answer.slice(0, -ENDING.length) : answer;
        const path = stem + ENDING;
        const taken = files.value?.find((file) => [path, materialOf(path)].includes(file.path));
        if (taken) {
            return `${taken.path} exists already.`;
        }

        await createDocument(path, printDocument(await prepare(stem)));
        await createDocument(materialOf(path), materialText(path));
        go("fields", { path });
        return undefined;
    }

    await askText({
        title: "New distance field",
        label: "Its path. A material of the same name is made beside it.",
        value: name + ENDING,
        action: "Make",
        check: create,
    });
}

export function makeFromText(): Promise<void> {
    return make("title", () => Promise.resolve({ text: "Title", width: 256, height: 96 }));
}

/** The compiler reads no SVG, so the browser draws it. In an image element it runs no script. */
async function drawAsPng(drawing: File): Promise<Blob> {
    const image = new Image();
    image.src = URL.createObjectURL(drawing);
    try {
        await image.decode();
    } catch {
        throw new Error(`${drawing.name} is not a picture that this browser can read.`);
    } finally {
        URL.revokeObjectURL(image.src);
    }

    const side = Math.max(image.width, image.height);
    const scale = drawing.type === "image/svg+xml" ? DRAWING_SIDE / side : 1;
    const canvas = new OffscreenCanvas(
        Math.ceil(image.width * scale),
        Math.ceil(image.height * scale),
    );
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.convertToBlob();
}

async function importDrawing(drawing: File, stem: string): Promise<ValueObject> {
    const image = `${stem}_shape.png`;
    if (files.value?.some(({ path }) => path === image)) {
        throw new Error(`${image} exists already.`);
    }

    await putFile(image, await drawAsPng(drawing));
    return { image };
}

/** From an SVG or another picture anywhere on this machine, which is copied in as a PNG. */
export function makeFromDrawing(): void {
    const input = Object.assign(document.createElement("input"), {
        type: "file",
        accept: "image/*",
    });
    input.onchange = () => {
        const drawing = input.files?.[0];
        if (drawing) {
            const name = fileName(drawing.name).replace(/\.[^.]*$/, "");
            void make(name, (stem) => importDrawing(drawing, stem));
        }
    };
    input.click();
}
