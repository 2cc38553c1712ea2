const SHOWN_MS = 8000;

export const toast = $state<{ message: string | null }>({ message: null });
let timer: ReturnType<typeof setTimeout>;

export function complain(message: string): void {
  toast.message = message;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.message = null), SHOWN_MS);
}

/** Wait for an action that has no place of its own to show a failure. */
export async function attempt<T>(action: Promise<T>): Promise<T | undefined> {
  try {
    return await action;
  } catch (error) {
    complain((error as Error).message);
  }
}
