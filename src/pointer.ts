// The core and the gateway share this file, so it imports nothing.

/** What a `$ref` within `root` points to. */
export function resolve<Value>(root: Record<string, Value>, reference: string): Value | undefined {
  // Zod leaves a pointer as it is, and other libraries percent-encode it as the standard says.
  return (follow(root, reference) ?? follow(root, decoded(reference))) as Value | undefined;
}

function follow(root: object, reference: string): unknown {
  const [start, ...steps] = reference.split("/");
  if (start !== "#") return undefined;
  return steps.reduce<unknown>((node, step) => {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    const holds = typeof node === "object" && node && Object.hasOwn(node, key);
    return holds ? Reflect.get(node, key) : undefined;
  }, root);
}

function decoded(reference: string): string {
  try {
    return decodeURIComponent(reference);
  } catch {
    return reference;
  }
}
