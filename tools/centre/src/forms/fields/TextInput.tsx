// A line of text, which is taken on Enter or on leaving the field.

import "../forms.css";
import { useTyping } from "./typing";

export interface TextInputProps {
    /** Undefined shows the placeholder. */
    value: string | undefined;
    onChange: (value: string) => void;
    label?: string | undefined;
    placeholder?: string | undefined;
    /** Says what is wrong with a text, if anything is. */
    check?: ((text: string) => string | undefined) | undefined;
    isCode?: boolean;
}

export function TextInput({ value, onChange, label, placeholder, check, isCode }: TextInputProps) {
    const { inputProps } = useTyping({ text: value ?? "", check, commit: onChange });
    return (
        <span class={isCode ? "field-box field-code" : "field-box"}>
            <input {...inputProps} aria-label={label} placeholder={placeholder} />
        </span>
    );
}
