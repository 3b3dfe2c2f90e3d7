// A linear colour: a swatch that opens a picker, and its sRGB in hex.

import { useRef, useState } from "preact/hooks";
import { sameValue } from "../../sjson/value";
import { type Color, type Hsv, fromHex, fromHsv, intensityOf } from "../colors";
import { toCss, toHex, toHsv } from "../colors";
import { clamp, roundTo } from "../numbers";
import { NumberInput } from "./NumberInput";
import { Popover } from "./Popover";
import { TextInput } from "./TextInput";
import { followPress, shareWithin } from "./drag";

export interface ColorInputProps {
    /** Red, green, blue and perhaps alpha. Undefined is a selection whose colours differ. */
    value: Color | undefined;
    onChange: (value: Color, gesture?: object) => void;
    label?: string | undefined;
    hasAlpha?: boolean | undefined;
    /** The most that a channel may be. */
    max?: number | undefined;
}

const WHITE: Color = [1, 1, 1];
const CHANNELS = ["Red", "Green", "Blue"];

interface PadProps {
    name: string;
    x: number;
    y?: number;
    color: string;
    onPick: (x: number, y: number, gesture: object) => void;
}

/** An area or a strip with a handle. `x` and `y` go from 0 to 1. */
function Pad({ name, x, y = 0.5, color, onPick }: PadProps) {
    function onPointerDown(press: PointerEvent): void {
        const pad = press.currentTarget as Element;
        const pick = (event: PointerEvent, gesture: object) => {
            const share = shareWithin(pad, event);
            onPick(clamp(share.x, 0, 1), clamp(share.y, 0, 1), gesture);
        };
        pick(press, press);
        followPress(press, { onMove: pick });
    }

    const handle = { left: `${String(x * 100)}%`, top: `${String(y * 100)}%` };
    return (
        <div class={`color-pad color-${name}`} style={{ color }} onPointerDown={onPointerDown}>
            <span class="color-handle" style={handle} />
        </div>
    );
}

function ColorPicker({ value = WHITE, onChange, hasAlpha, max }: ColorInputProps) {
    const [rgb, alpha] = [value.slice(0, 3), value.slice(3)];
    const intensity = intensityOf(value);

    // Grey has no hue and black no saturation, so those last chosen are kept while they still fit.
    const chosen = useRef({ rgb, hsv: toHsv(value) });
    const hsv = sameValue(chosen.current.rgb, rgb) ? chosen.current.hsv : toHsv(value);
    const [, redraw] = useState({});

    function pickHsv(change: Partial<Hsv>, gesture: object): void {
        const next = { ...hsv, ...change };
        chosen.current = { rgb: fromHsv(next, intensity), hsv: next };
        redraw({});
        onChange([...chosen.current.rgb, ...alpha], gesture);
    }

    function setAlpha(share: number, gesture?: object): void {
        onChange([...rgb, roundTo(share, 0.001)], gesture);
    }

    function setIntensity(wanted: number, gesture?: object): void {
        const peak = wanted > 1 ? Math.max(...rgb) || 1 : intensity;
        const scaled = rgb.map((channel) => roundTo((channel * wanted) / peak, 0.0001));
        onChange([...scaled, ...alpha], gesture);
    }

    return (
        <div class="color-picker">
            <Pad
                name="shade"
                x={hsv.saturation}
                y={1 - hsv.value}
                color={`hsl(${String(hsv.hue)} 100% 50%)`}
                onPick={(x, y, gesture) => {
                    pickHsv({ saturation: x, value: 1 - y }, gesture);
                }}
            />
            <Pad
                name="hue"
                x={hsv.hue / 360}
                color="inherit"
                onPick={(x, _, gesture) => {
                    pickHsv({ hue: x * 360 }, gesture);
                }}
            />
            {hasAlpha && (
                <Pad
                    name="alpha"
                    x={clamp(alpha[0] ?? 1, 0, 1)}
                    color={toCss(rgb)}
                    onPick={(x, _, gesture) => {
                        setAlpha(x, gesture);
                    }}
                />
            )}
            <div class="field-group" title="Linear values, as in the file">
                {CHANNELS.map((name, at) => (
                    <NumberInput
                        key={name}
                        label={name}
                        prefix={name.charAt(0)}
                        value={rgb[at]}
                        min={0}
                        max={max}
                        step={0.01}
                        onChange={(channel, gesture) => {
                            onChange(
                                value.map((old, index) => (index === at ? channel : old)),
                                gesture,
                            );
                        }}
                    />
                ))}
            </div>
            <div class="field-group">
                {(max ?? Infinity) > 1 && (
                    <NumberInput
                        label="Brightness"
                        prefix="Brightness"
                        value={intensity}
                        min={1}
                        max={max}
                        onChange={setIntensity}
                    />
                )}
                {hasAlpha && (
                    <NumberInput
                        label="Alpha"
                        prefix="Alpha"
                        value={alpha[0] ?? 1}
                        min={0}
                        max={1}
                        onChange={setAlpha}
                    />
                )}
            </div>
        </div>
    );
}

export function ColorInput(props: ColorInputProps) {
    const { value, onChange, label = "Color" } = props;
    const [isOpen, setOpen] = useState(false);
    const intensity = intensityOf(value ?? WHITE);

    return (
        <span class="field-group color-input">
            <button
                type="button"
                class="color-swatch"
                aria-label={`Pick ${label}`}
                aria-expanded={isOpen}
                style={{ "--swatch": value ? toCss(value) : "transparent" }}
                onClick={() => {
                    setOpen(!isOpen);
                }}
            >
                {intensity > 1 && <span>×{roundTo(intensity, 0.1)}</span>}
            </button>
            <TextInput
                isCode
                label={label}
                value={value && toHex(value)}
                placeholder="Mixed"
                check={(text) => (fromHex(text) ? undefined : "Type a colour such as #ff8800.")}
                onChange={(text) => {
                    onChange([...(fromHex(text, intensity) ?? WHITE), ...(value?.slice(3) ?? [])]);
                }}
            />
            {isOpen && (
                <Popover
                    label={`${label} picker`}
                    onClose={() => {
                        setOpen(false);
                    }}
                >
                    <ColorPicker {...props} />
                </Popover>
            )}
        </span>
    );
}
