// What this page uses of miniquad's script, whose names are global.

type MiniquadExports = Record<string, (...values: number[]) => void>;

declare const importObject: { env: Record<string, unknown> };
declare var plugins: unknown[];
declare var wasm_exports: MiniquadExports;
declare var wasm_memory: WebAssembly.Memory;
declare var dpi_scale: () => number;
declare function register_plugins(plugins: unknown[]): void;
declare function init_plugins(plugins: unknown[]): void;
declare function into_sapp_keycode(code: string): number | undefined;
