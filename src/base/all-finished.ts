/** As `Promise.all`, but a failure waits for the others, so that no clean-up takes their files from under them. */
export async function allFinished<Value>(work: readonly Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
