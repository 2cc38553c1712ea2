import { api, at, ok } from "../api/client";
import type { Me, Role } from "../api/types";

class Session {
  me = $state.raw<Me>();

  async load(): Promise<void> {
    this.me = await ok(api.GET("/api/v1/me")).catch(() => undefined);
  }
}

export const session = new Session();

/** What the user may do in a project. */
export async function roleIn(project_id: string): Promise<Role> {
  return (await ok(api.GET("/api/v1/projects/{project_id}", at({ project_id })))).role;
}
