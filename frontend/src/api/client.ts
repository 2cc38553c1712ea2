import createClient from "openapi-fetch";
import type { paths } from "./schema";
import type { Problem } from "./types";

let signInAgain: () => Promise<void>;

/** Set what happens when the session has ended. Refused requests are repeated after it. */
export const onSignedOut = (handler: typeof signInAgain) => (signInAgain = handler);

async function send(request: Request): Promise<Response> {
  const response = await fetch(request.clone());
  return response.status === 401 ? signInAgain().then(() => send(request)) : response;
}

export const api = createClient<paths>({ fetch: send });

/** A failure, with a message that is fit to show. */
export class ApiError extends Error {
  readonly problem: Partial<Problem>;

  constructor(problem: Partial<Problem> | undefined) {
    super(problem?.detail ?? "Tacit cannot be reached. Check that its server is still running.");
    this.problem = problem ?? {};
  }
}

interface Reply<T> {
  data?: T;
  error?: Problem;
  response: Response;
}

/** The body of a successful response. Anything else throws an `ApiError`. */
export async function ok<T>(request: Promise<Reply<T>>): Promise<T> {
  const reply = await request.catch(() => undefined);
  if (!reply?.response.ok) throw new ApiError(reply?.error);
  return reply.data as T;
}

/** Path parameters, as a request's options take them. */
export const at = <Path>(path: Path) => ({ params: { path } });
