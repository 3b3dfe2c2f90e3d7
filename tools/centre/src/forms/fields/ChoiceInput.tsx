// One of a fixed set of words.

import "../forms.css";
import { labelOf } from "../types";

export interface ChoiceInputProps {
    value: string | undefined;
    choices: readonly string[];
    onChange: (choice: string) => void;
    label?: string | undefined;
    placeholder?: string | undefined;
}

export function ChoiceInput({ value, choices, onChange, label, placeholder }: ChoiceInputProps) {
    return (
        <select
            class="field-choice"
            aria-label={label}
            value={value ?? ""}
            onChange={(event) => {
                onChange(event.currentTarget.value);
            }}
        >
            {!choices.includes(value ?? "") && (
                <option disabled value={value ?? ""}>
                    {value ?? placeholder}
                </option>
            )}
            {choices.map((choice) => (
                <option key={choice} value={choice}>
                    {labelOf(choice)}
                </option>
            ))}
        </select>
    );
}
