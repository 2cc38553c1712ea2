import { api, at, ok, onSignedOut } from "../api/client";
import type { Me, Role } from "../api/types";

const RETURN_KEY = "tacit.return";

/** Who uses the app. It is loaded before any page. */
class Session {
  me = $state.raw<Me>();
  /** Whether the server has accounts. Embedded mode has only its owner. */
  lab = $state(false);
  /** What the lab's OpenID Connect provider is called, if it has one. */
  provider = $state<string | null>(null);
  /** Set while an open page waits for its user to sign in again. */
  #renewal = $state.raw<{ done: Promise<void>; resolve: () => void }>();

  get expired(): boolean {
    return this.#renewal !== undefined;
  }

  async load(): Promise<Session> {
    const { me, lab, provider } = await ok(api.GET("/api/v1/session"));
    [this.lab, this.provider] = [lab, provider];
    if (me) this.enter(me);
    return this;
  }

  enter(me: Me): void {
    // What one user left on the page must not be sent in another's name.
    if (this.me && this.me.id !== me.id) return location.replace("/");
    this.me = me;
    this.#renewal?.resolve();
    this.#renewal = undefined;
  }

  /** Resolves when the user has signed in again. */
  renew(): Promise<void> {
    if (!this.#renewal) {
      let resolve!: () => void;
      const done = new Promise<void>((settle) => (resolve = settle));
      this.#renewal = { done, resolve };
    }
    return this.#renewal.done;
  }

  async signOut(): Promise<void> {
    await ok(api.DELETE("/api/v1/session"));
    location.replace("/");
  }

  async goToProvider(invitation?: string): Promise<void> {
    const { url } = await ok(api.POST("/api/v1/session/attempts", { body: { invitation } }));
    sessionStorage.setItem(RETURN_KEY, invitation ? "/" : location.href);
    location.assign(url);
  }

  /** The address that was open before the visit to the provider. */
  get wanted(): string {
    return sessionStorage.getItem(RETURN_KEY) ?? "/";
  }
}

export const session = new Session();
onSignedOut(() => session.renew());

/** What the user may do in a project. */
export async function roleIn(project_id: string): Promise<Role> {
  return (await ok(api.GET("/api/v1/projects/{project_id}", at({ project_id })))).role;
}
