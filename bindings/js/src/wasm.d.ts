/** The WebAssembly module in base 64. `build.js` writes it. */
export const base64: string;
