// What esbuild makes of these, with the loaders that `tools/site` gives it.

declare module "*.bas" {
  const text: string;
  export default text;
}

declare module "*.wasm.gz" {
  const base64: string;
  export default base64;
}

declare module "*.css";
