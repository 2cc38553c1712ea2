import { MediaQuery } from "svelte/reactivity";

const KEY = "tacit.theme";

class Theme {
  #system = new MediaQuery("prefers-color-scheme: dark");
  #chosen = $state(localStorage.getItem(KEY));
  readonly dark = $derived(this.#chosen ? this.#chosen === "dark" : this.#system.current);

  constructor() {
    $effect.root(() => {
      $effect.pre(() => {
        document.documentElement.dataset.theme = this.dark ? "dark" : "light";
      });
    });
  }

  /** Switching back to the system's theme follows the system again. */
  toggle(): void {
    const dark = !this.dark;
    this.#chosen = dark === this.#system.current ? "" : dark ? "dark" : "light";
    localStorage.setItem(KEY, this.#chosen);
  }

  /** A CSS variable's value, for drawing that CSS cannot reach. It tracks the theme. */
  colour(variable: string): string {
    void this.dark;
    return getComputedStyle(document.documentElement).getPropertyValue(variable);
  }
}

export const theme = new Theme();
