// Files hold linear colours, which may be brighter than white. People choose them in sRGB.

import { clamp, roundTo } from "./numbers";

export type Color = readonly number[];

/** Hue in degrees; saturation and value from 0 to 1, of the colour in sRGB. */
export interface Hsv {
    readonly hue: number;
    readonly saturation: number;
    readonly value: number;
}

function encode(linear: number): number {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
}

function decode(encoded: number): number {
    return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

/** How many times brighter than white its brightest channel is; at least 1. */
export function intensityOf(color: Color): number {
    return Math.max(1, ...color.slice(0, 3));
}

function toSrgb(color: Color): number[] {
    const intensity = intensityOf(color);
    return [0, 1, 2].map((at) => encode(clamp((color[at] ?? 0) / intensity, 0, 1)));
}

/** Four places tell every 8-bit colour apart. */
function fromSrgb(channels: readonly number[], intensity: number): number[] {
    return channels.map((channel) => roundTo(decode(channel) * intensity, 0.0001));
}

export function toHex(color: Color): string {
    const bytes = toSrgb(color).map((channel) => Math.round(channel * 255));
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** Reads #rgb or #rrggbb, with or without its #. */
export function fromHex(text: string, intensity = 1): number[] | undefined {
    const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text.trim())?.[1];
    const pairs = digits?.length === 3 ? digits.replace(/./g, "$&$&") : digits;
    const channels = pairs?.match(/../g)?.map((pair) => parseInt(pair, 16) / 255);
    return channels && fromSrgb(channels, intensity);
}

export function toCss(color: Color): string {
    const channels = toSrgb(color).map((channel) => String(Math.round(channel * 255)));
    return `rgb(${channels.join(" ")} / ${String(clamp(color[3] ?? 1, 0, 1))})`;
}

export function toHsv(color: Color): Hsv {
    const [red = 0, green = 0, blue = 0] = toSrgb(color);
    const value = Math.max(red, green, blue);
    const chroma = value - Math.min(red, green, blue);
    if (chroma === 0) {
        return { hue: 0, saturation: 0, value };
    }

    let sixths = (red - green) / chroma + 4;
    if (value === red) {
        sixths = (green - blue) / chroma + 6;
    } else if (value === green) {
        sixths = (blue - red) / chroma + 2;
    }
    return { hue: (sixths % 6) * 60, saturation: chroma / value, value };
}

export function fromHsv({ hue, saturation, value }: Hsv, intensity = 1): number[] {
    const channels = [5, 3, 1].map((shift) => {
        const sector = (shift + hue / 60) % 6;
        return value * (1 - saturation * clamp(Math.min(sector, 4 - sector), 0, 1));
    });
    return fromSrgb(channels, intensity);
}
