// Keystrokes that the extension has not sent back yet. They are drawn over its state, so that none is undone by an echo.

import type { Field } from "../shared/messages";

const unechoed = new Map<string, { text: string; number: number }>();
let count = 0;

/** Gives the number to send with it. */
export function noteTyped(key: number, field: Field, text: string): number {
  unechoed.set(`${key} ${field}`, { text, number: ++count });
  return count;
}

export function typedInto(key: number, field: Field): string | undefined {
  return unechoed.get(`${key} ${field}`)?.text;
}

export function forgetUpTo(number: number): void {
  for (const [place, typed] of unechoed) if (typed.number <= number) unechoed.delete(place);
}
