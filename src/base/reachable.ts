/** `starts`, and all that they lead to, directly or through each other. The nearest come first. */
export function reachable<Item>(starts: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
  const reached = new Set(starts);
  for (const item of reached) for (const each of next(item)) reached.add(each);
  return reached;
}
