// Dials the places that a survey names, in order, and settles on one game or on the reason why there is none.
import { Endpoint } from "../../http/endpoint.ts";
import { type Stranger, Unreachable } from "../../http/failures.ts";
import { HANDSHAKE_LIMIT_MS, isStillThere, shakeHands } from "../../http/handshake.ts";
import type { Habits, Session } from "../../http/session.ts";
import { type Candidate, configuredCandidates, isThisMachine, recordedCandidates, type Survey } from "./survey.ts";

const HABITS: Habits = {
  isExpected: (serverName) => serverName.includes("MCDK"),
  isTooEarly: ({ code, message }) => code === -32600 && message === "Session not initialized",
  ignoresCancellation: true,
};

/** A stale record's port may belong to anything, and must not hold up the search. */
const RECORD_LIMIT_MS = 2000;

export interface Miss {
  readonly candidate: Candidate;
  /** Absent if it was not dialled, because it is on another machine. */
  readonly failure?: Unreachable | Stranger;
}

export interface Hit {
  readonly candidate: Candidate;
  readonly session: Session;
}

export interface Search {
  /** More than one means that the user has to choose. */
  readonly hits: readonly Hit[];
  readonly misses: readonly Miss[];
  /** A game that is about to answer. It may be the one that is meant, so no other is used meanwhile. */
  readonly starting?: Candidate;
}

async function tryAll(candidates: readonly Candidate[], limitMs: number, trusted = false): Promise<Search> {
  const outcomes = await Promise.all(
    candidates.map(async (candidate): Promise<Hit | Miss> => {
      if (!trusted && !isThisMachine(candidate.url)) return { candidate };
      return shakeHands(new Endpoint(candidate.url), HABITS, limitMs).then(
        (session) => ({ candidate, session }),
        (failure) => ({ candidate, failure }),
      );
    }),
  );
  return {
    hits: outcomes.filter((outcome) => "session" in outcome),
    misses: outcomes.filter((outcome) => !("session" in outcome)),
  };
}

/** Two files may name one game, even in different words. */
function distinct(hits: readonly Hit[]): Hit[] {
  return hits.filter(({ session }, index) => {
    const isFirst = hits.findIndex((other) => other.session.endpoint.reached === session.endpoint.reached) === index;
    if (!isFirst) void session.end();
    return isFirst;
  });
}

export async function locate(survey: Survey): Promise<Search> {
  if (survey.flags) return tryAll(survey.flagged ? [survey.flagged] : [], HANDSHAKE_LIMIT_MS, true);
  const recorded = await tryAll(recordedCandidates(survey), RECORD_LIMIT_MS);
  const starting = recorded.misses.find((miss) => miss.candidate.isStarting && miss.failure instanceof Unreachable);
  // A file that cannot be read may name the game that is meant, so no other file's is tried in its place.
  const isBlind = survey.chosen === undefined && survey.configs.some(({ address }) => !address);
  const unanswered = configuredCandidates(survey).filter(({ project }) =>
    recorded.hits.every(({ candidate }) => candidate.project !== project),
  );
  const configured = await tryAll(starting || isBlind ? [] : unanswered, HANDSHAKE_LIMIT_MS);
  return {
    hits: distinct([...recorded.hits, ...configured.hits]),
    misses: [...recorded.misses, ...configured.misses],
    starting: starting?.candidate,
  };
}

export function isStillMcdk(session: Session): Promise<boolean> {
  return isStillThere(session, HABITS, RECORD_LIMIT_MS);
}
