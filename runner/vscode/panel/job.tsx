// What a check, a stress test or a submission has to say.

import type { VNode } from "preact";

import type { CaseResult, Step } from "../shared/events";
import type { Entry, JobName, JobView, Tone } from "../shared/messages";
import { useRequest } from "./channel";
import { Badge, Button, CauseLink, classes, Icon, IconButton, Section } from "./parts";
import { DialogueBox, DifferenceBox, QuoteBox } from "./texts";

const TITLES: Record<JobName, string> = { check: "Check", stress: "Stress test", submit: "Submission" };
const ICONS: Record<Tone, string> = { good: "pass-filled", bad: "error", unsure: "question", plain: "info" };
const STEP_TONES: Record<Step["state"], Tone> = { passed: "good", failed: "bad", unknown: "unsure" };

function Failure({ result }: { result: CaseResult }): VNode {
  const { verdict, message, input, difference, dialogue, stderr } = result;
  return (
    <div>
      <p class="message">
        <Badge verdict={verdict} /> {message}
      </p>
      {input && (
        <Section title="Input">
          <QuoteBox quote={input} />
        </Section>
      )}
      {difference && (
        <Section title="Difference">
          <DifferenceBox rows={difference} />
        </Section>
      )}
      {!!dialogue?.bytes && (
        <Section title="Dialogue">
          <DialogueBox dialogue={dialogue} />
        </Section>
      )}
      {!!stderr?.bytes && (
        <Section title="Stderr">
          <QuoteBox quote={stderr} />
        </Section>
      )}
    </div>
  );
}

function draw(entry: Entry): VNode {
  switch (entry.kind) {
    case "words":
      return <p class={`words ${entry.tone}`}>{entry.text}</p>;
    case "cause":
      return <CauseLink cause={entry.cause} />;
    case "failure":
      return <Failure result={entry.result} />;
    case "step": {
      const { step, state, message } = entry.step;
      return (
        <div class={`step ${STEP_TONES[state]}`} role="group" aria-label={`${step}: ${state}`}>
          <Icon name={ICONS[STEP_TONES[state]]} />
          <b>{step}</b>
          <span>{message}</span>
        </div>
      );
    }
  }
}

export function Job({ job }: { job: JobView }): VNode {
  const request = useRequest();
  const title = TITLES[job.name];
  return (
    <section class={classes("job", job.stale ? "plain stale" : job.tone)} aria-label={title}>
      <div class="row">
        <Icon name={job.progress === null ? ICONS[job.tone] : "loading"} />
        <h2>{title}</h2>
        <span class="preview">{job.progress ?? (job.stale && "before the last change")}</span>
        <IconButton
          icon={job.progress === null ? "close" : "debug-stop"}
          label={job.progress === null ? "Close" : "Stop"}
          onClick={() => {
            request({ kind: "close-job" });
          }}
        />
      </div>
      {job.entries.length > 0 && (
        <div class="body result" role="log">
          {job.entries.map(draw)}
          {job.offer !== null && (
            <div>
              <Button
                label={job.offer}
                onClick={() => {
                  request({ kind: "take-offer" });
                }}
              />
            </div>
          )}
        </div>
      )}
    </section>
  );
}
