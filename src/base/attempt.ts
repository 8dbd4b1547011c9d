/** The result of a call, or undefined if it throws: for asking about a process or file that may be gone, or closed to us. */
export function attempt<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
