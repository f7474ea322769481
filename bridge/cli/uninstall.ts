import { UsageError } from "../settings.ts";

export async function run(): Promise<number> {
  throw new UsageError("This command is not built yet.");
}
