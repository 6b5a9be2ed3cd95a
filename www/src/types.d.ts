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
