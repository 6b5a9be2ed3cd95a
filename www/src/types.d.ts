/** The bundler turns these imports into their contents. */
declare module "*.css" {
  const text: string;
  export default text;
}
declare module "*.wasm" {
  const gzipped: Uint8Array<ArrayBuffer>;
  export default gzipped;
}
/** The bundled worker, in builds that carry it inline. */
declare const WORKER_SOURCE: string;
declare module "*.safetensors" {
  const base64: string;
  export default base64;
}
/** In the single file: its script and the full core as LZMA in base64, and the length of that script. */
declare const PACKED: string;
declare const SCRIPT_BYTES: number;
