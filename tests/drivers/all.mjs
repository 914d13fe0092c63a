// @ts-check
// Prints every answer of table.wasm.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync("table.wasm"), {});
const lookUp = /** @type {(index: number) => number} */ (instance.exports.look_up);
console.log(Array.from({ length: 65536 }, (_, index) => lookUp(index)).join("\n"));
