// The panel while a solution is in front.

import type { VNode } from "preact";

import type { SolutionView } from "../shared/messages";
import { showSize, showTally, showTime, toneOf, VERDICT_WORDS } from "../shared/words";
import { Case } from "./case";
import { command, useRequest } from "./channel";
import { Job } from "./job";
import { Button, classes, IconButton } from "./parts";

function Header({ view }: { view: SolutionView }): VNode {
  const { verdict, tally, progress } = view;
  const facts = [
    view.fileName,
    showTime(view.timeLimitMs),
    showSize(view.memoryLimitKib * 1024),
    view.interactive && "interactive",
  ];
  const shares = {
    bad: tally.failed,
    good: tally.passed,
    unsure: tally.unanswered,
    plain: tally.notRun + tally.skipped,
  };
  return (
    <header>
      <div class="title">
        <div>
          <h1 title={view.title}>{view.title}</h1>
          <p class="facts">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <IconButton icon="book" label="Open the statement" onClick={command("statement")} />
      </div>
      <div class="buttons">
        {progress === null ? (
          <Button look="primary" icon="play" label="Run" hint="Run all cases (Ctrl+Alt+B)" onClick={command("run")} />
        ) : (
          <Button look="primary" icon="debug-stop" label="Stop" onClick={command("stop")} />
        )}
        <Button
          icon="checklist"
          label="Check"
          hint="Learn all that can be learnt before submitting"
          onClick={command("check")}
        />
        <Button icon="zap" label="Stress" hint="Search for an input that it fails on" onClick={command("stress")} />
        <Button
          icon="cloud-upload"
          label="Submit"
          hint="Test it, ask, and hand it in (Ctrl+Alt+S)"
          onClick={command("submit")}
        />
      </div>
      <p class="standing" role="status" aria-busy={progress !== null}>
        {verdict && <b class={toneOf(verdict)}>{VERDICT_WORDS[verdict]}</b>}
        {view.score !== null && <b class="plain">{view.score}</b>}
        <span>{progress ?? showTally(tally)}</span>
      </p>
      <div class={classes("meter", progress !== null && "busy")} aria-hidden="true">
        {Object.entries(shares).map(
          ([tone, count]) => count > 0 && <span key={tone} class={tone} style={{ flexGrow: count }} />,
        )}
      </div>
    </header>
  );
}

export function Solution({ view }: { view: SolutionView }): VNode {
  const request = useRequest();
  return (
    <>
      <Header view={view} />
      <main>
        {view.trouble !== null && (
          <pre class="trouble" role="alert">
            {view.trouble}
          </pre>
        )}
        {view.notes.map((note) => (
          <p class="notice unsure">{note}</p>
        ))}
        {view.job && <Job job={view.job} />}
        <ul aria-label="Cases">
          {view.cases.map((one) => (
            <Case key={one.key} view={one} interactive={view.interactive} />
          ))}
        </ul>
        {view.hidden > 0 && (
          <Button
            look="link"
            label={`Show more of the other ${view.hidden} cases`}
            onClick={() => {
              request({ kind: "show-more" });
            }}
          />
        )}
        <div class="add">
          <Button icon="add" label="Add a case" onClick={command("addCase")} />
        </div>
        {view.removed.length > 0 && (
          <p class="removed">
            Restore
            {view.removed.map((name) => (
              <Button
                look="link"
                label={name}
                hint={`Restore ${name}`}
                onClick={() => {
                  request({ kind: "restore", name });
                }}
              />
            ))}
          </p>
        )}
      </main>
    </>
  );
}
