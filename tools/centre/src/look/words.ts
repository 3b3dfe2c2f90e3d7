/** "1 file", "1,200 files". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
    return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** "512 B", "1.5 KiB". */
export function bytesText(bytes: number): string {
    const units = ["B", "KiB", "MiB", "GiB"];
    const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
    return `${(bytes / 1024 ** power).toFixed(power === 0 ? 0 : 1)} ${units[power] ?? ""}`;
}

export function fileName(path: string): string {
    return path.slice(path.lastIndexOf("/") + 1);
}

/** "" for a file at the top. */
export function folderName(path: string): string {
    return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}
