/** The same function, which works out its value once for each argument. The value for an object goes when that does. */
export function once<Value, Key = void>(make: (key: Key) => Value): (key: Key) => Value {
  const byValue = new Map<Key, Value>();
  const byObject = new WeakMap() as typeof byValue;
  return (key) => {
    const made = typeof key === 'object' && key !== null ? byObject : byValue;
    if (!made.has(key)) {
      made.set(key, make(key));
    }
    return made.get(key) as Value;
  };
}
