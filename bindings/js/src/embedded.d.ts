// What build.mjs inlines.
declare module "#worker" {
  export const workerSource: string;
}

declare module "#wasm" {
  /** The module, gzipped, in base 64. */
  export const packedModule: string;
}
