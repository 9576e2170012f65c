// The panel's way to the extension.

import { createContext } from "preact";
import { useContext } from "preact/hooks";

import type { FromPanel, PanelCommand, SolutionRequest } from "../shared/messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPanel): void };

const extension = acquireVsCodeApi();

export function post(message: FromPanel): void {
  extension.postMessage(message);
}

export function command(name: PanelCommand): () => void {
  return () => {
    post({ kind: "command", command: name });
  };
}

/** The solution that is drawn. A request names it, since another may be in front by the time that it arrives. */
export const SolutionFile = createContext("");

export function useRequest(): (request: SolutionRequest) => void {
  const file = useContext(SolutionFile);
  return (request) => {
    post({ kind: "request", file, request });
  };
}
