import { router } from "../../state/router.svelte";
import { session } from "../../state/session.svelte";
import { attempt } from "../../state/toasts.svelte";

/** The server names only the reason, so that a link cannot put words in its mouth. */
const REFUSALS = new Map([
  ["provider", "Signing in at the provider failed or took too long. Try again."],
  ["uninvited", "That identity has no account here. Open an invitation from an admin first."],
  ["invitation", "The invitation has expired or been used. Ask an admin for a new one."],
  ["linked", "That identity belongs to another account here. Sign in without the invitation."],
  ["disabled", "This account is disabled. Ask an admin to enable it."],
]);

/** If the provider has just sent the browser back, go on to where the user was heading. */
export function backFromProvider(): void {
  if (router.path !== "/signed-in") return;
  const refusal = REFUSALS.get(new URLSearchParams(location.search).get("refusal") ?? "");
  if (refusal) attempt(Promise.reject(new Error(refusal)));
  router.go(session.wanted, { replace: true });
}
