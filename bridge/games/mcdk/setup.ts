import type { Context, SetupReport } from "../../link.ts";
import { UsageError } from "../../settings.ts";

export async function setup(_context: Context): Promise<SetupReport> {
  throw new UsageError("setup");
}
