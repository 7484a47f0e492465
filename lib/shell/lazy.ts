// The analysis is synchronous, yet most lines need little of its code. So work that meets a module
// which is not loaded is dropped, and starts again once the module is there.

class NotLoaded extends Error {
  constructor(readonly load: () => Promise<unknown>) {
    super("A lazy module was used outside withLoading");
  }
}

/** A module that is loaded on first need. Call the result only inside `withLoading`. */
export function lazy<T>(load: () => Promise<T>): { (): T; supply(module: T): void } {
  let module: T | undefined;
  const supply = (loaded: T) => void (module = loaded);
  const get = () => {
    if (module) return module;
    throw new NotLoaded(() => load().then(supply));
  };
  return Object.assign(get, { supply });
}

/** The result of work that may use lazy modules. It must be safe to repeat. */
export async function withLoading<T>(work: () => T): Promise<T> {
  while (true) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      await error.load();
    }
  }
}
