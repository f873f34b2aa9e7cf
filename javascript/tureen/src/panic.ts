// The module reports a panic here, just before the trap that ends it.

let message: string | undefined;

export function notePanic(text: string): void {
  message = text;
}

/** The message of the panic since the last call, if there was one. */
export function takePanic(): string | undefined {
  const taken = message;
  message = undefined;
  return taken;
}
