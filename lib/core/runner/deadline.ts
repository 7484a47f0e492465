/** Rejects if the work is not done in time, so that the hook answers before the host gives up. */
export async function withDeadline<T>(work: T | Promise<T>, milliseconds: number): Promise<T> {
  if (!(work instanceof Promise)) return work;
  let settled = false;
  const settle = () => settled = true;
  work.then(settle, settle);
  // The first timer costs a process 10 ms, so work that waits for nothing outside gets none.
  for (let turn = 0; turn < 50 && !settled; turn++) await undefined;
  if (settled) return work;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    const fail = () => reject(new Error("The hook did not finish within its timeout"));
    timer = setTimeout(fail, Math.max(0, milliseconds));
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
