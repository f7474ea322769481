// A report as JUnit XML: a test for each case, and one for each fault that belongs to no case.
import { describeFailure, visible } from "./render.ts";
import type { CaseReport, FailureGroup, Report } from "./report.ts";

const DETAIL_LINES = 40;
/** Tracebacks are repeated under each case that they belong to, so the rest of its causes are only counted. */
const CAUSES_PER_CASE = 5;

interface Test {
  readonly name: string;
  readonly seconds?: number;
  readonly fault?: { readonly tag: "failure" | "error"; readonly message: string; readonly lines: readonly string[] };
}

/** XML has no way to write most control characters or half a surrogate pair, so they are spelt out. */
function xml(text: string): string {
  return visible(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function element({ name, seconds = 0, fault }: Test, suite: string): string {
  const open = `    <testcase classname="${suite}" name="${xml(name)}" time="${seconds.toFixed(3)}"`;
  if (!fault) return `${open}/>`;
  const { tag, message, lines } = fault;
  return `${open}>\n      <${tag} message="${xml(message)}">${lines.map(xml).join("\n")}</${tag}>\n    </testcase>`;
}

function caseTest({ name, passed, runs, duration_ms }: CaseReport, groups: readonly FailureGroup[]): Test {
  const seconds = (duration_ms?.total ?? 0) / 1000;
  if (passed === runs) return { name, seconds };
  const lines = groups.slice(0, CAUSES_PER_CASE).flatMap((group) => describeFailure(group, DETAIL_LINES));
  if (groups.length > CAUSES_PER_CASE) lines.push(`Other causes: ${groups.length - CAUSES_PER_CASE}`);
  return { name, seconds, fault: { tag: "failure", message: `Passed ${passed} of ${runs} runs`, lines } };
}

export function junitOf({ side, seconds, cases, failures, stopped }: Report): string {
  const groupsOf = new Map(cases.map(({ name }): [string, FailureGroup[]] => [name, []]));
  for (const group of failures) for (const name of group.cases) groupsOf.get(name)?.push(group);
  const tests = cases.map((one) => caseTest(one, groupsOf.get(one.name) ?? []));
  for (const [index, group] of failures.filter(({ cases }) => cases.length === 0).entries()) {
    const lines = describeFailure(group, DETAIL_LINES);
    tests.push({ name: `(${group.kind} ${index + 1})`, fault: { tag: "error", message: group.cause, lines } });
  }
  if (stopped) tests.push({ name: "(incomplete)", fault: { tag: "error", message: stopped.message, lines: [] } });
  const count = (tag: string): number => tests.filter(({ fault }) => fault?.tag === tag).length;
  const totals = `tests="${tests.length}" failures="${count("failure")}" errors="${count("error")}" time="${seconds}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="mcdk.${side}" ${totals}>`,
    ...tests.map((test) => element(test, `mcdk.${side}`)),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
