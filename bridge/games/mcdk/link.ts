import { dirname } from "node:path";
import { withDeadline } from "../../calls/deadline.ts";
import type { Tool } from "../../catalog/manifest.ts";
import { asFailure, DiagnosedFailure, Failure } from "../../failure.ts";
import { Rejected, SessionLost } from "../../http/failures.ts";
import { HttpLink } from "../../http/link.ts";
import type { Session } from "../../http/session.ts";
import type { Call, Context, Diagnosis, Folders, Link } from "../../link.ts";
import { readResult, type ToolResult } from "../../result.ts";
import { diagnoseSearch, diagnosisOf } from "./diagnosis.ts";
import { locate } from "./locate.ts";
import { declaredTools } from "./plugins.ts";
import { type Candidate, configuredCandidates, projectsOf, type Survey, takeSurvey } from "./survey.ts";
import { BUSY, probeWorld, READY, RELOADING } from "./world.ts";

const PROBE_LIMIT_MS = 4000;
/** reload_game answers before the world is left. For this long, a world that still answers is the old one. */
const RELOAD_ONSET_MS = 3000;

/** The HTTP link, aimed at whichever game the flags and the project's files lead to. */
export class McdkLink implements Link {
  readonly #http: HttpLink;
  readonly #candidates = new WeakMap<Session, Candidate>();
  #chosen: string | undefined;
  #searched: { folders: readonly Folders[]; projects: string } | undefined;
  #reloadedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly context: Context) {
    this.#chosen = context.settings.session;
    this.#http = new HttpLink(context, () => this.#connect());
  }

  async call(call: Call): Promise<ToolResult> {
    this.#followProject();
    const result = await this.#http.call(call);
    if (call.name === "reload_game" && !readResult(result).isError) this.#reloadedAt = performance.now();
    return result;
  }

  async diagnose(): Promise<Diagnosis> {
    this.#followProject();
    let reached: Candidate | undefined;
    try {
      const found = await withDeadline(PROBE_LIMIT_MS, (deadline) =>
        this.#http.use(deadline, ({ session }) => {
          reached = this.#candidates.get(session);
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

  /** `mcdk run` takes a new port each time, so a game that was found through a project goes by that project. */
  offline(): { target: string; declared: Tool[] } {
    const { flagged, projects, configs } = this.#survey();
    const { settings, system } = this.context;
    const folders = projects?.paths ?? settings.projects;
    const addresses = configs.map(({ address }) => address);
    const target = flagged?.url.href ?? JSON.stringify([folders, addresses, this.#chosen]);
    const declared = (folders.length > 0 ? folders : [system.cwd]).flatMap((folder) =>
      declaredTools(folder, configs.find(({ path }) => dirname(path) === folder)?.plugins, this.context),
    );
    return { target, declared };
  }

  learn(): Promise<void> {
    return this.#http.learn();
  }

  useSession(name: string): void {
    const { flagged } = this.#survey();
    if (flagged && name) {
      const cause = `The target is fixed by ${flagged.source}, so no session can be picked.`;
      throw new Failure("refused", cause, "Remove the flag from the editor's entry.");
    }
    this.#chosen = name || undefined;
    this.#http.forget();
  }

  close(): Promise<void> {
    return this.#http.close();
  }

  #survey(): Survey {
    return takeSurvey(this.context, this.#chosen);
  }

  /** The host may name its folders only after we have connected; a game found without them may be the wrong one. */
  #followProject(): void {
    const folders = this.context.folders();
    if (folders === this.#searched?.folders) return;
    const projects = JSON.stringify(projectsOf(this.context)?.paths ?? []);
    if (projects !== this.#searched?.projects) this.#http.forget();
    this.#searched = { folders, projects };
  }

  async #connect(): Promise<Session> {
    const survey = this.#survey();
    const search = await locate(survey);
    const [hit, another] = search.hits;
    if (!hit || another) {
      await Promise.all(search.hits.map(({ session }) => session.end()));
      throw new DiagnosedFailure(diagnoseSearch(survey, search));
    }
    this.#candidates.set(hit.session, hit.candidate);
    return hit.session;
  }
}
