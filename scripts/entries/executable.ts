import { main } from "../../bridge/main.ts";

void main();
