// The browser and the engine both name a key by its place, but spell it differently.

const KEY_NAMES: Readonly<Record<string, string>> = {
    Equal: "equals",
    Quote: "apostrophe",
    Backquote: "grave",
    NumpadAdd: "keypad_plus",
    NumpadSubtract: "keypad_minus",
    NumpadDecimal: "keypad_period",
};

/** "KeyW" gives "w", and "ShiftLeft" gives "left_shift". */
export function keyName(code: string): string {
    const words = code
        .replace(/^(Key|Digit|Arrow)/, "")
        .replace(/^Numpad/, "Keypad_")
        .replace(/^(\w+)(Left|Right)$/, "$2$1")
        .replace("Meta", "Super");
    return KEY_NAMES[code] ?? words.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
}
