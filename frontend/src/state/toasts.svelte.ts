const SHOWN_MS = 8000;

export const toast = $state({ message: "", failure: false });
let timer: ReturnType<typeof setTimeout>;

function show(message: string, failure: boolean): void {
  Object.assign(toast, { message, failure });
  clearTimeout(timer);
  timer = setTimeout(() => (toast.message = ""), SHOWN_MS);
}

export const complain = (message: string) => show(message, true);
export const inform = (message: string) => show(message, false);

/** Wait for an action that has no place of its own to show a failure. */
export async function attempt<T>(action: Promise<T>): Promise<T | undefined> {
  try {
    return await action;
  } catch (error) {
    complain((error as Error).message);
  }
}
