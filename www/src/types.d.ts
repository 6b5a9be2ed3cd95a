/** The bundler turns these imports into their contents. */
declare module "*.css" {
  const text: string;
  export default text;
}
declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
/** The bundled worker, in builds that carry it inline. */
declare const WORKER_SOURCE: string;
