// The panel while there is no solution to show: why, and what to do.

import type { VNode } from "preact";

import type { Absence } from "../shared/messages";
import { command } from "./channel";
import { Button } from "./parts";

function advice(absence: Absence): VNode | null {
  switch (absence.kind) {
    case "starting":
      return null;
    case "untrusted":
      return (
        <>
          <h1>This folder is not trusted</h1>
          <p>Judging compiles and runs the code in it, so nothing is started until you trust it.</p>
          <Button look="primary" label="Manage Workspace Trust" onClick={command("trust")} />
        </>
      );
    case "missing":
    case "outdated":
      return (
        <>
          <h1>{absence.kind === "missing" ? "judge is not installed" : "judge is too old"}</h1>
          <p>
            <code>{absence.path}</code> {absence.kind === "missing" ? "could not be started" : "has no language server"}
            . Take the program from the release that this extension came with, and put it on your PATH. Or, in cpjudge's
            source:
          </p>
          <pre class="box">cargo install --locked --path runner</pre>
          <Button look="primary" label="Look again" onClick={command("restart")} />
          <Button label="Choose the program…" onClick={command("locate")} />
        </>
      );
    case "no-workspace":
      return (
        <>
          <h1>No problems here yet</h1>
          <p>A workspace holds your problems and their cases, and takes new ones from Competitive Companion.</p>
          <Button look="primary" label="Make this folder a workspace" onClick={command("init")} />
          <p>Or open any solution. The cases that cph or oj left beside it work as they are.</p>
        </>
      );
    case "no-solution":
      return (
        <>
          <h1>Open a solution</h1>
          {absence.why !== null && <p class="notice unsure">{absence.why}</p>}
          <p>Its cases appear here, and each save judges it.</p>
          <Button look="primary" label="New problem…" onClick={command("newProblem")} />
          <Button label="Import from an address…" onClick={command("import")} />
          {absence.isListening && <p>Or click Competitive Companion in your browser.</p>}
        </>
      );
  }
}

export function Welcome({ absence }: { absence: Absence }): VNode {
  return <main class="welcome">{advice(absence)}</main>;
}
