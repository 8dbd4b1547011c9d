/** The entries of an object that `keep` holds of. */
export function pick<Value>(
  object: Record<string, Value>,
  keep: (key: string, value: Value) => boolean,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => keep(key, value)));
}
