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

const isText = (value: unknown): boolean => typeof value === "string";

/** A schema in the form that hosts insist on. Null members go, and `true` for a property becomes its equal, `{}`. */
function objectSchemaOf(value: unknown): Schema | undefined {
  if (!isObject(value)) return undefined;
  const schema = Object.fromEntries(Object.entries(value).filter(([, member]) => member !== null));
  const { type = "object", properties = {}, required = [] } = schema;
  if (type !== "object" || !isObject(properties) || !Array.isArray(required) || !required.every(isText))
    return undefined;
  const spelled = Object.entries(properties).map(([name, one]) => [name, isObject(one) ? one : one ? {} : { not: {} }]);
  return { ...schema, type, ...(schema.properties !== undefined && { properties: Object.fromEntries(spelled) }) };
}

/** What hosts accept in each optional field that they know. */
const OPTIONAL_FIELDS: Readonly<Record<string, (value: unknown) => boolean>> = {
  title: isText,
  description: isText,
  _meta: isObject,
  execution: (value) => isObject(value) && /^(required|optional|forbidden|undefined)$/.test(String(value.taskSupport)),
  icons: (value) => Array.isArray(value) && value.every((icon) => isText(icon?.src)),
  annotations: isObject,
  outputSchema: isObject,
};

function annotationsOf(given: Record<string, unknown>): Tool["annotations"] {
  const isValid = ([name, value]: [string, unknown]): boolean =>
    name.endsWith("Hint") ? typeof value === "boolean" : name !== "title" || isText(value);
  return Object.fromEntries(Object.entries(given).filter(isValid));
}

/** Hosts reject a whole list for one malformed entry, so an entry loses what is malformed, or is not served. */
export function toolOf(value: unknown): Tool | undefined {
  if (!isObject(value) || typeof value.name !== "string" || value.name === "") return undefined;
  const inputSchema = objectSchemaOf(value.inputSchema ?? {});
  if (!inputSchema) return undefined;
  const isKept = ([name, field]: [string, unknown]): boolean =>
    !Object.hasOwn(OPTIONAL_FIELDS, name) || OPTIONAL_FIELDS[name]?.(field) === true;
  const tool: Record<string, unknown> = { ...Object.fromEntries(Object.entries(value).filter(isKept)), inputSchema };
  if (isObject(tool.annotations)) tool.annotations = annotationsOf(tool.annotations);
  if (isObject(tool.outputSchema) && tool.outputSchema.type === "object") {
    tool.outputSchema = objectSchemaOf(tool.outputSchema) ?? { type: "object" };
  }
  return tool as Tool;
}

/** Keeps the first tool of each name. */
export function uniqueByName(tools: readonly Tool[]): Tool[] {
  const names = new Set<string>();
  return tools.filter((tool) => !names.has(tool.name) && names.add(tool.name));
}
