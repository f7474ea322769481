export { version as VERSION } from "../package.json";

export const PROGRAM = "mcdk_stdio_bridge";
