class Router {
  path = $state(location.pathname);
  /** Counts navigations, since one may change only what follows the path. */
  visit = $state(0);

  go(path: string, { replace = false } = {}): void {
    history[replace ? "replaceState" : "pushState"](null, "", path);
    this.sync();
  }

  sync(): void {
    this.path = location.pathname;
    this.visit += 1;
  }

  /** Open the app's own links without loading the page again. */
  follow(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (plain && link?.origin === location.origin && !link.hasAttribute("download")) {
      event.preventDefault();
      this.go(link.href);
    }
  }
}

export const router = new Router();
