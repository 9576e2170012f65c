// The panel beside the code. Every text goes through Preact, as text.

import { render } from "preact";

import type { ToPanel } from "../shared/messages";
import { post, SolutionFile } from "./channel";
import { Solution } from "./solution";
import { forgetUpTo } from "./typing";
import { Welcome } from "./welcome";

function take(message: ToPanel): void {
  switch (message.kind) {
    case "absence":
      render(<Welcome absence={message.absence} />, document.body);
      break;
    case "solution":
      forgetUpTo(message.typed);
      render(
        <SolutionFile.Provider value={message.solution.file}>
          <Solution view={message.solution} />
        </SolutionFile.Provider>,
        document.body,
      );
      break;
    case "focus":
      document.querySelector<HTMLElement>(`#case-${message.key} textarea`)?.focus();
  }
}

window.addEventListener("message", (event: MessageEvent<ToPanel>) => {
  take(event.data);
});
// When a command gives the view the focus, the arrow keys should work at once.
window.addEventListener("focus", () => {
  if (document.activeElement === document.body && !document.body.matches(":hover")) {
    document.querySelector<HTMLElement>(".head")?.focus({ preventScroll: true });
  }
});
post({ kind: "ready" });
