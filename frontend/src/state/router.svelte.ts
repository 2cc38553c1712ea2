class Router {
  path = $state(location.pathname);

  go(path: string, { replace = false } = {}): void {
    history[replace ? "replaceState" : "pushState"](null, "", path);
    this.sync();
  }

  sync(): void {
    this.path = location.pathname;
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
