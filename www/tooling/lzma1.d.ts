// The package's own types are its source files, which do not pass our checks.
export function compress(bytes: Uint8Array, level: number): Uint8Array<ArrayBuffer>;
export function decompress(bytes: Uint8Array): Uint8Array<ArrayBuffer>;
