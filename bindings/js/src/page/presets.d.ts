/** A map, and the presets whose tables are small. `build.js` writes this module. */
export const presets: { name: string; about: string; base64: string }[];
