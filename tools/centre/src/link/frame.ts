// The raw frames of `socket.send_frames`: "CIRF", the length of a JSON header, it, and the pixels.

export interface FrameCamera {
    position: [number, number, number];
    rotation: [number, number, number, number];
    fov: number;
    near: number;
}

interface Header {
    width: number;
    height: number;
    serial: number;
    /** The id of the last call that was done before it was drawn. See `Engine.lastRequest`. */
    request: number;
    tick: number;
    camera: FrameCamera | null;
}

export interface Frame extends Header {
    /** RGBA from the top row down, as `new ImageData` takes it. */
    pixels: Uint8ClampedArray<ArrayBuffer>;
}

const MAGIC = 0x43495246;
const HEADER_START = 8;

/** Gives nothing for another kind of message, such as a PNG. */
export function readFrame(bytes: ArrayBuffer): Frame | undefined {
    const view = new DataView(bytes);
    if (bytes.byteLength < HEADER_START || view.getUint32(0) !== MAGIC) {
        return undefined;
    }

    const length = view.getUint32(4, true);
    const text = new TextDecoder().decode(new Uint8Array(bytes, HEADER_START, length));
    const header = JSON.parse(text) as Header;
    const size = header.width * header.height * 4;
    return { ...header, pixels: new Uint8ClampedArray(bytes, HEADER_START + length, size) };
}
