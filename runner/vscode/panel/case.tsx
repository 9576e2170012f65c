// One case: a row, which opens to its texts.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { CaseResult, Row } from "../shared/events";
import type { CaseAction, CaseDetail, CaseView, Field, ResultText } from "../shared/messages";
import { showSize, showTime, toneOf } from "../shared/words";
import { useRequest } from "./channel";
import { Badge, Button, CauseLink, classes, Icon, IconButton, Section } from "./parts";
import { DialogueBox, DifferenceBox, EditBox, QuoteBox, showsAll } from "./texts";
import { noteTyped, typedInto } from "./typing";

type Act = (action: CaseAction) => () => void;

interface BodyProps {
  view: CaseView;
  detail: CaseDetail;
  interactive: boolean;
  act: Act;
}

function rowsOf(result: CaseResult | null, side: Row["side"]): Row[] {
  return result?.difference?.filter((row) => row.side === side) ?? [];
}

/** Nobody wants to see the empty line after a file's last line break. */
function storedText(detail: CaseDetail, field: Field): string {
  return detail.texts?.[field]?.whole?.replace(/\n$/, "") ?? "";
}

function OpenInTab({ view, text, bytes }: { view: CaseView; text: Field | ResultText; bytes: number }): VNode {
  const request = useRequest();
  const open = (): void => {
    request({ kind: "open-text", key: view.key, text });
  };
  return <Button look="link" label={`Open all ${showSize(bytes)}`} onClick={open} />;
}

function StoredField({ view, detail, field }: { view: CaseView; detail: CaseDetail; field: Field }): VNode {
  const request = useRequest();
  // While it has the caret, a save must not put the stored text, with its other ending, in place of what was typed.
  const [held, hold] = useState<string>();
  const [title, stored] = [field === "input" ? "Input" : "Expected", detail.texts?.[field]];
  const typed = typedInto(view.key, field) ?? detail.draft[field];
  const rows = field === "expected" && typed === undefined && !view.stale ? rowsOf(detail.result, "expected") : [];
  if (stored?.whole === null && typed === undefined) {
    return (
      <Section title={title} actions={<OpenInTab view={view} text={field} bytes={stored.ends.bytes} />}>
        <QuoteBox quote={stored.ends} rows={rows} />
      </Section>
    );
  }
  const type = (text: string): void => {
    hold(text);
    request({ kind: "type", key: view.key, field, text, number: noteTyped(view.key, field, text) });
  };
  const saved = storedText(detail, field);
  return (
    <Section title={title}>
      <EditBox
        label={`${title} of ${view.name ?? "the new case"}`}
        text={typed ?? (held === saved + "\n" ? held : saved)}
        placeholder={field === "input" ? "Paste or type" : "None yet"}
        rows={rows}
        onType={type}
      />
    </Section>
  );
}

function Body({ view, detail, interactive, act }: BodyProps): VNode {
  const { result, cause, refusal } = detail;
  const rows = result?.difference ?? [];
  const isMarkedInPlace =
    showsAll(rowsOf(result, "expected"), storedText(detail, "expected").split("\n")) &&
    showsAll(rowsOf(result, "got"), result?.got?.first ?? []);
  const opener = (text: ResultText): VNode | undefined => {
    const quote = result?.[text];
    return quote?.is_cut && quote.file ? <OpenInTab view={view} text={text} bytes={quote.bytes} /> : undefined;
  };
  const acceptance =
    result?.verdict === "NA" ? (
      <Button look="link" label="Use as expected" onClick={act("accept")} />
    ) : rows.length > 0 && !cause ? (
      <Button look="link" label="Also right" hint="Keep this output as another right answer" onClick={act("accept")} />
    ) : undefined;
  return (
    <div class="body">
      {refusal !== null && (
        <div class="notice bad" role="alert">
          <span>Not saved: {refusal}</span>
          <Button look="link" label="Discard my edit" onClick={act("discard")} />
        </div>
      )}
      {result?.message && <p class="message result">{result.message}</p>}
      {cause && !view.stale && <CauseLink cause={cause} />}
      {detail.texts && <StoredField view={view} detail={detail} field="input" />}
      <div class="pair">
        {detail.texts && !interactive && <StoredField view={view} detail={detail} field="expected" />}
        {result?.got && !interactive && (
          <div class="result">
            <Section title="Got" actions={[!view.stale && acceptance, opener("got")]}>
              <QuoteBox quote={result.got} rows={rowsOf(result, "got")} />
            </Section>
          </div>
        )}
      </div>
      {result && (
        <div class="result">
          {!isMarkedInPlace && !view.stale && (
            <Section title="Difference">
              <DifferenceBox rows={rows} />
            </Section>
          )}
          {!!result.dialogue?.bytes && (
            <Section title="Dialogue" actions={opener("dialogue")}>
              <DialogueBox dialogue={result.dialogue} />
            </Section>
          )}
          {!!result.stderr?.bytes && (
            <Section title="Stderr" actions={opener("stderr")}>
              <QuoteBox quote={result.stderr} />
            </Section>
          )}
          {[...(result.remarks ?? []), result.hint].map((words) => words && <p class="message">{words}</p>)}
        </div>
      )}
    </div>
  );
}

function Standing({ view }: { view: CaseView }): VNode {
  if (view.running || view.skipped || view.verdict === null) {
    const [icon, words] = view.running
      ? ["loading", "Running"]
      : view.skipped
        ? ["debug-step-over", "Skipped"]
        : ["circle-large", "Not run"];
    return (
      <span class="badge empty" title={words} aria-label={words}>
        <Icon name={icon} />
      </span>
    );
  }
  return <Badge verdict={view.verdict} stale={view.stale} />;
}

export function Case({ view, interactive }: { view: CaseView; interactive: boolean }): VNode {
  const request = useRequest();
  const { key, detail, verdict, cpuMs } = view;
  const act: Act = (action) => () => {
    request({ kind: "case", key, action });
  };
  const [name, result] = [view.name ?? "New case", detail?.result];
  const onKeyDown = (event: KeyboardEvent): void => {
    const card = event.currentTarget as HTMLElement;
    const head = card.querySelector<HTMLElement>(".head");
    const focus = (other: Element | null): void => other?.querySelector<HTMLElement>(".head")?.focus();
    const onRow: Record<string, (() => void) | false> = {
      ArrowUp: () => {
        focus(card.previousElementSibling);
      },
      ArrowDown: () => {
        focus(card.nextElementSibling);
      },
      ArrowLeft: detail !== null && act("toggle"),
      ArrowRight: detail === null && act("toggle"),
      Delete: () => {
        act("remove")();
        focus(card.nextElementSibling ?? card.previousElementSibling);
      },
    };
    const handle =
      (event.key === "Enter" && (event.ctrlKey || event.metaKey) && act("run")) ||
      (event.key === "Escape" && (() => head?.focus())) ||
      (event.target === head && onRow[event.key]);
    if (!handle) return;
    event.preventDefault();
    // Or VS Code would take the key as well.
    event.stopPropagation();
    handle();
  };
  return (
    <li
      id={`case-${key}`}
      class={classes(
        "case",
        verdict === null || view.stale || view.skipped ? "plain" : toneOf(verdict),
        view.stale && "stale",
        view.skipped && "skipped",
      )}
      aria-label={name}
      onKeyDown={onKeyDown}
      onFocusOut={(event) => {
        if (!event.currentTarget.contains(event.relatedTarget as Node | null)) act("save")();
      }}
      onFocusIn={(event) => {
        if (event.target instanceof HTMLTextAreaElement) act("keep-open")();
      }}
    >
      <div class="row">
        <button class="head" aria-expanded={detail !== null} onClick={act("toggle")}>
          <Icon name={detail ? "chevron-down" : "chevron-right"} />
          <Standing view={view} />
          <span class="name">{name}</span>
          {view.unsaved && <span class="unsaved" title="Not saved yet" aria-label="not saved yet" />}
          <span class="preview">{detail ? "" : view.preview}</span>
          {cpuMs !== null && !view.skipped && (
            <span class="usage">
              {showTime(cpuMs)}
              {result && ` · ${showSize(result.memory_kib * 1024)}`}
            </span>
          )}
        </button>
        <div class="actions">
          <IconButton icon="play" label={`Run ${name} (Ctrl+Enter)`} onClick={act("run")} />
          <IconButton icon="debug-alt-small" label={`Debug ${name}`} onClick={act("debug")} />
          {view.name !== null && (
            <IconButton
              icon={view.skipped ? "eye" : "eye-closed"}
              label={`${view.skipped ? "Stop skipping" : "Skip"} ${name}`}
              onClick={act("skip")}
            />
          )}
          <IconButton icon="trash" label={`Remove ${name}`} onClick={act("remove")} />
        </div>
      </div>
      {detail && <Body view={view} detail={detail} interactive={interactive} act={act} />}
    </li>
  );
}
