declare module "*/jomini/dist/es/index.js" {
  export * from "jomini";
}
