// The command line's grammar. Each subcommand's code loads only when it is the one asked for.
import { Command, CommanderError } from "commander";
import { asFailure, explain } from "../failure.ts";
import { loadGame } from "../games/index.ts";
import { inert } from "../inert.ts";
import type { TargetFlag } from "../link.ts";
import { UsageError } from "../settings.ts";
import type { System } from "../system.ts";
import { PROGRAM, VERSION } from "../version.ts";
import { EXIT, exitCodeOf, type Invocation } from "./command.ts";
import { addConnectionFlags, checkFlagsApply, type Flags, settingsOf } from "./flags.ts";

interface Subcommand {
  readonly usage: string;
  readonly help: string;
  readonly options?: Readonly<Record<string, string>>;
  /** Flags that it has a use for even where the game has none. */
  readonly alsoTakes?: readonly TargetFlag[];
  load(): Promise<{ run(invocation: Invocation<never>): Promise<number> }>;
}

const JSON_OPTION = { "--json": "print JSON for scripts" };

const SERVE: Subcommand = { usage: "[port]", help: "the same as --port", load: () => import("./serve.ts") };

const HOST_OPTIONS = {
  "--user": "change the user's configuration, not the project's",
  "--dry-run": "show the change without making it",
  ...JSON_OPTION,
};

const SUBCOMMANDS: readonly Subcommand[] = [
  {
    usage: "install [editor]",
    help: "add the bridge to an editor; with no name, show the editors found",
    options: HOST_OPTIONS,
    alsoTakes: ["project"],
    load: () => import("./install.ts"),
  },
  {
    usage: "uninstall [editor]",
    help: "remove the bridge from an editor",
    options: HOST_OPTIONS,
    alsoTakes: ["project"],
    load: () => import("./uninstall.ts"),
  },
  {
    usage: "doctor",
    help: "check the way to the game, step by step",
    options: JSON_OPTION,
    load: () => import("./doctor.ts"),
  },
  {
    usage: "setup",
    help: "prepare the project or game for the bridge",
    options: JSON_OPTION,
    load: () => import("./setup.ts"),
  },
  {
    usage: "tools",
    help: "list the tools",
    options: { "--export <file>": "write the game's live list as a manifest", ...JSON_OPTION },
    load: () => import("./tools.ts"),
  },
  {
    usage: "call <tool> [arguments...]",
    help: "call a tool with a JSON object, name=value pairs, or - for standard input",
    options: { "--out <dir>": "where to save images (default: here)", ...JSON_OPTION },
    load: () => import("./call.ts"),
  },
  {
    usage: "test",
    help: "run a Minecraft mod's tests in the live game",
    options: {
      "--code <code>": "Python that runs the tests",
      "--file <file>": "a file of such Python",
      "--side <side>": "client or server (default: client)",
      "--rounds <n>": "how many times to run them (default: 1)",
      "--wait <seconds>": "collect results printed on later ticks for this long each round",
      "--junit <file>": "also write a JUnit report",
      ...JSON_OPTION,
    },
    load: () => import("./test.ts"),
  },
];

interface Choice {
  readonly subcommand: Subcommand;
  readonly command: Command;
  readonly flags: Flags;
}

function parse({ args, stdout, stderr }: System): Choice | undefined {
  let choice: Choice | undefined;
  const program = new Command(PROGRAM)
    .description("A stdio MCP server that lists a game's tools while it is off, and reaches it only on a call.")
    .version(VERSION, "--version", "print the version")
    .helpOption("--help", "print this help")
    .helpCommand(false)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
      // What follows a mistyped flag's = may be a secret.
      outputError: (text, write) => write(text.replace(/(unknown option '[^=']*)=.*'/s, "$1'")),
    })
    .exitOverride();
  addConnectionFlags(program);
  program.argument(SERVE.usage, SERVE.help).action((port: string | undefined, flags: Flags) => {
    if (port !== undefined && flags.header) throw new UsageError("A word is left over: put each --header in quotes.");
    if (port !== undefined && !/^\d/.test(port)) throw new UsageError(`There is no command ${port}. Try --help.`);
    const ports = port === undefined ? flags.port : [...(flags.port ?? []), port];
    choice = { subcommand: SERVE, command: program, flags: { ...flags, port: ports } };
  });
  for (const subcommand of SUBCOMMANDS) {
    const command = program.command(subcommand.usage).description(subcommand.help);
    for (const [spelling, help] of Object.entries(subcommand.options ?? {})) command.option(spelling, help);
    command.action(() => {
      choice = { subcommand, command, flags: program.opts() };
    });
  }
  program.parse(args, { from: "user" });
  return choice;
}

async function invoke(system: System, { subcommand, command, flags }: Choice): Promise<number> {
  const settings = settingsOf(flags, system.cwd);
  const game = await loadGame(settings.game);
  checkFlagsApply(flags, settings, game, subcommand.alsoTakes ?? []);
  const { run } = await subcommand.load();
  return run({ system, settings, game, operands: command.args, options: command.opts<never>() });
}

/** `patient` is false when the reader of our output is a host that has already let go of us. */
export async function run(system: System): Promise<{ code: number; patient: boolean }> {
  let choice: Choice | undefined;
  try {
    choice = parse(system);
    return { code: choice ? await invoke(system, choice) : EXIT.ok, patient: choice?.subcommand !== SERVE };
  } catch (error) {
    if (error instanceof CommanderError) return { code: error.exitCode === 0 ? EXIT.ok : EXIT.usage, patient: true };
    const failure = error instanceof UsageError ? undefined : asFailure(error);
    const message = failure ? explain(failure) : (error as UsageError).message;
    const { printJson } = await import("./terminal.ts");
    if (choice?.command.opts().json) printJson(system, { error: message, fate: failure?.fate });
    else system.stderr.write(`error: ${inert(message)}\n`);
    return { code: failure ? exitCodeOf(failure) : EXIT.usage, patient: true };
  }
}
