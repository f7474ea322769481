// undici's client without the rest of the package, which takes several times as long to load.
declare module "undici/lib/dispatcher/client.js" {
  export { Client as default } from "undici";
}
