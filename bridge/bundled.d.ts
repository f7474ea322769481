// Modules that scripts/bundle.ts provides.

declare module "embed:*" {
  const files: Readonly<Record<string, string>>;
  export default files;
}

declare module "worker:*" {
  const source: string;
  export default source;
}
