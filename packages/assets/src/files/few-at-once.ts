/** As many requests as a browser keeps open to one server. */
const AT_ONCE = 6;

/** Maps the items in order, with a few in progress at a time. After a failure it starts no more. */
export async function mapFewAtOnce<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  let next = 0;
  const takeTurns = async (): Promise<void> => {
    try {
      for (let index = next++; index < items.length; index = next++) results[index] = await work(items[index]);
    } finally {
      next = items.length;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, takeTurns));
  return results;
}
