import { Affinity } from "../../calls/affinity.ts";
import { withDeadline } from "../../calls/deadline.ts";
import type { Tool } from "../../catalog/manifest.ts";
import { asFailure, DiagnosedFailure, Failure } from "../../failure.ts";
import { Rejected, SessionLost } from "../../http/failures.ts";
import { HttpLink } from "../../http/link.ts";
import type { Session } from "../../http/session.ts";
import type { Call, Context, Diagnosis, Folders, Link } from "../../link.ts";
import { readResult, type ToolResult } from "../../result.ts";
import { diagnoseSearch, diagnosisOf } from "./diagnosis.ts";
import { isStillMcdk, locate } from "./locate.ts";
import { declaredTools } from "./plugins.ts";
import { type Candidate, configuredCandidates, projectsOf, type Survey, takeSurvey } from "./survey.ts";
import { BUSY, probeWorld, READY, RELOADING } from "./world.ts";

const PROBE_LIMIT_MS = 4000;
/** reload_game answers before the world is left. For this long, a world that still answers is the old one. */
const RELOAD_ONSET_MS = 3000;

/** `mcdk run` takes a new port each time, so the list of a game that was found through a project goes by that project. */
function listTarget({ flagged, projects, configs, chosen }: Survey): string {
  return flagged?.url.href ?? JSON.stringify([projects?.paths ?? [], configs.map(({ address }) => address), chosen]);
}

/** The HTTP link, aimed at whichever game the flags and the project's files lead to. */
export class McdkLink implements Link {
  readonly #http: HttpLink;
  readonly #found = new WeakMap<Session, { candidate: Candidate; listTarget: string }>();
  #affinity = new Affinity();
  #chosen: string | undefined;
  #searched: { folders: readonly Folders[]; projects: string } | undefined;
  #reloadedAt = Number.NEGATIVE_INFINITY;
  /** Shared, since each probe runs code in the game. */
  #diagnosis: Promise<Diagnosis> | undefined;

  constructor(private readonly context: Context) {
    this.#chosen = context.settings.session;
    this.#http = new HttpLink(context, () => this.#connect(), isStillMcdk);
  }

  async call(call: Call): Promise<ToolResult> {
    this.#followProject();
    const affinity = this.#affinity;
    const result = await this.#http.call(call, (session, send) =>
      affinity.send(`the game from ${this.#found.get(session)?.candidate.source}`, call, send),
    );
    if (call.name === "reload_game" && !readResult(result).isError) this.#reloadedAt = performance.now();
    return result;
  }

  diagnose(): Promise<Diagnosis> {
    this.#followProject();
    this.#diagnosis ??= this.#probe().finally(() => {
      this.#diagnosis = undefined;
    });
    return this.#diagnosis;
  }

  /** While a game is connected, its list applies, whatever the files have come to say. */
  offline(): { target: string; declared: Tool[] } {
    this.#followProject();
    const survey = this.#survey();
    const { session } = this.#http;
    const target = (session && this.#found.get(session)?.listTarget) ?? listTarget(survey);
    const folders = survey.projects?.paths ?? this.context.folders().at(-1)?.paths ?? [];
    const declared = folders.flatMap((folder) =>
      declaredTools(folder, survey.configs.find(({ project }) => project === folder)?.plugins, this.context),
    );
    return { target, declared };
  }

  learn(): Promise<void> {
    this.#followProject();
    return this.#http.learn();
  }

  useSession(name: string): void {
    const { flags } = this.#survey();
    if (flags && name) {
      const cause = `The target is fixed by ${flags}, so no session can be picked.`;
      throw new Failure("refused", cause, "Remove the flag from the editor's entry.");
    }
    this.#chosen = name || undefined;
    this.#affinity = new Affinity();
    this.#forget();
  }

  close(): Promise<void> {
    return this.#http.close();
  }

  #survey(): Survey {
    return takeSurvey(this.context, this.#chosen);
  }

  #forget(): void {
    this.#diagnosis = undefined;
    this.#http.forget();
  }

  /** The host may name its folders only after we have connected; a game found without them may be the wrong one. */
  #followProject(): void {
    const folders = this.context.folders();
    if (folders === this.#searched?.folders) return;
    const projects = JSON.stringify(projectsOf(this.context)?.paths ?? []);
    if (projects !== this.#searched?.projects) this.#forget();
    this.#searched = { folders, projects };
  }

  async #connect(): Promise<Session> {
    const survey = this.#survey();
    const search = await locate(survey);
    const [hit, another] = search.hits;
    if (!hit || another || search.starting) {
      await Promise.all(search.hits.map(({ session }) => session.end()));
      throw new DiagnosedFailure(diagnoseSearch(survey, search));
    }
    this.#found.set(hit.session, { candidate: hit.candidate, listTarget: listTarget(survey) });
    return hit.session;
  }

  async #probe(): Promise<Diagnosis> {
    let reached: Candidate | undefined;
    try {
      const found = await withDeadline(PROBE_LIMIT_MS, (deadline) =>
        this.#http.use(deadline, ({ session }) => {
          reached = this.#found.get(session)?.candidate;
          return probeWorld(session, deadline);
        }),
      );
      if (found !== READY) this.#reloadedAt = Number.NEGATIVE_INFINITY;
      const isOldWorld = performance.now() - this.#reloadedAt < RELOAD_ONSET_MS;
      return diagnosisOf(this.#survey(), reached, isOldWorld ? RELOADING : found, true);
    } catch (error) {
      if (error instanceof DiagnosedFailure) return error.diagnosis;
      const survey = this.#survey();
      const isWrongAnswer = error instanceof Rejected || error instanceof SessionLost;
      const finding = isWrongAnswer ? { ...BUSY, summary: asFailure(error).message } : BUSY;
      const target = reached ?? survey.flagged ?? configuredCandidates(survey)[0];
      return diagnosisOf(survey, target, finding, reached !== undefined);
    }
  }
}
