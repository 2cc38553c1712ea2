import { api, ok } from "../api/client";
import type { Me } from "../api/types";

class Session {
  me = $state.raw<Me>();

  async load(): Promise<void> {
    this.me = await ok(api.GET("/api/v1/me")).catch(() => undefined);
  }
}

export const session = new Session();
