// The script that `cargo web` makes for the compiled client.

export default function load(): Promise<MiniquadExports & { memory: WebAssembly.Memory }>;
export function start(tab: number, firstScreen: string, hasTouchScreen: boolean): void;
