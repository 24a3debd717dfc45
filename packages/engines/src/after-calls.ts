// Phaser changes much without an event. So the methods that make those changes are wrapped, on the one object.

type Listener = (method: string, args: unknown[], result: unknown) => void;
type Methods = Record<string, ((...args: unknown[]) => unknown) | null | undefined>;

/** By object and method. A wrapper stays for good, since the game may have wrapped it in turn. */
const listeners = new WeakMap<object, Map<string, Set<Listener>>>();

/** Tells the listener after each call of these methods, where the object has them, if only as null. Returns the function that stops it. */
export function afterCalls(target: object, methods: readonly string[], listener: Listener): () => void {
  const byMethod = listeners.get(target) ?? new Map<string, Set<Listener>>();
  listeners.set(target, byMethod);
  for (const method of methods) {
    if ((target as Methods)[method] === undefined) continue;
    byMethod.set(method, (byMethod.get(method) ?? wrap(target as Methods, method)).add(listener));
  }
  return () => {
    for (const method of methods) byMethod.get(method)?.delete(listener);
  };
}

function wrap(target: Methods, method: string): Set<Listener> {
  const told = new Set<Listener>();
  const original = target[method];
  function value(this: object, ...args: unknown[]): unknown {
    const result = original?.apply(this, args);
    for (const listener of told) listener(method, args, result);
    return result;
  }
  Object.defineProperty(target, method, { value, writable: true, configurable: true });
  return told;
}
