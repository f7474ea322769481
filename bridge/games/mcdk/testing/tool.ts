import type { OwnTool } from "../../../link.ts";

export const OWN_TOOLS: readonly OwnTool[] = [];
