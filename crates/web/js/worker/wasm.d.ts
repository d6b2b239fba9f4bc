// Stands for the generated modules in dist/wasm, so that the source checks without a Rust build.
declare module "*/qhat.js" {
  type Bindings = import("./bindings.js").Bindings;
  const init: Bindings["default"];
  export default init;
  export const onPanic: Bindings["onPanic"];
  export const Engine: Bindings["Engine"];
}
