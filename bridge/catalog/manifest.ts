import { isObject } from "../json/values.ts";

export interface Tool {
  readonly name: string;
  readonly description?: string;
  readonly inputSchema: Schema;
  readonly annotations?: { readonly readOnlyHint?: boolean; readonly [hint: string]: unknown };
  readonly [field: string]: unknown;
}

export interface Schema {
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, Schema | undefined>>;
  readonly required?: readonly string[];
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly [keyword: string]: unknown;
}

/** A tools/list result, with the server's instructions beside it. */
export interface Manifest {
  readonly instructions?: string;
  readonly tools: readonly Tool[];
}

function isObjectSchema(value: unknown): boolean {
  if (!isObject(value) || value.type !== "object") return false;
  const { properties = {}, required = [] } = value;
  return (
    isObject(properties) &&
    Object.values(properties).every(isObject) &&
    Array.isArray(required) &&
    required.every((name) => typeof name === "string")
  );
}

/** Hosts reject a whole list for one malformed entry, so only entries that pass this are served. */
export function isTool(value: unknown): value is Tool {
  if (!isObject(value)) return false;
  const { name, title = "", description = "", inputSchema, outputSchema = {}, annotations = {} } = value;
  return (
    typeof name === "string" &&
    name !== "" &&
    typeof title === "string" &&
    typeof description === "string" &&
    isObjectSchema(inputSchema) &&
    isObject(outputSchema) &&
    isObject(annotations) &&
    Object.entries(annotations).every(([key, hint]) => !key.endsWith("Hint") || typeof hint === "boolean")
  );
}

/** Keeps the first tool of each name. */
export function uniqueByName(tools: readonly Tool[]): Tool[] {
  const names = new Set<string>();
  return tools.filter((tool) => !names.has(tool.name) && names.add(tool.name));
}
