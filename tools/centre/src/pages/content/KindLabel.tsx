import { fileName, folderName } from "../../look";
import { kindOf } from "./kinds";

/** A file in a row: its kind's icon, its name, and then its folder. */
export function KindLabel({ path }: { path: string }) {
    const { icon: Icon, color } = kindOf(path);
    return (
        <>
            <Icon style={{ color }} />
            <span>{fileName(path)}</span>
            <span class="faint clip">{folderName(path)}</span>
        </>
    );
}
