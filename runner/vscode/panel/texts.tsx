// Texts as they are shown and edited, with the places marked that `judge` says differ.

import type { VNode } from "preact";

import type { Quote, Row } from "../shared/events";
import { classes } from "./parts";

/** How many lines a box shows without scrolling. */
const LINES_IN_VIEW = 10;

/** A row's parts are cut and escaped, so they can only be marked in a line that starts with the same text. */
function fits(row: Row, line: string | undefined): boolean {
  return line?.startsWith(row.before + row.focus) === true;
}

/** Whether each of `rows` can be seen in `lines`, without scrolling. */
export function showsAll(rows: Row[], lines: string[]): boolean {
  return rows.every((row) => row.line <= LINES_IN_VIEW && fits(row, lines[row.line - 1]));
}

function Line({ text, row }: { text: string; row: Row | undefined }): VNode {
  if (!row || !fits(row, text) || row.focus === "") return <div class={classes("line", !!row && row.side)}>{text}</div>;
  return (
    <div class={`line ${row.side}`}>
      {row.before}
      <mark>{row.focus}</mark>
      {text.slice(row.before.length + row.focus.length)}
    </div>
  );
}

function marked(lines: string[], rows: Row[], firstNumber = 1): VNode[] {
  return lines.map((text, index) => <Line text={text} row={rows.find((row) => row.line === firstNumber + index)} />);
}

function Gap({ lines }: { lines: number }): VNode | null {
  return lines === 0 ? null : (
    <div class="gap">
      ⋯ {lines.toLocaleString("en")} more {lines === 1 ? "line" : "lines"}
    </div>
  );
}

export function QuoteBox({ quote, rows = [] }: { quote: Quote; rows?: Row[] }): VNode {
  return (
    <div class="box">
      {quote.bytes === 0 && <div class="gap">nothing</div>}
      {marked(quote.first, rows)}
      <Gap lines={quote.omitted} />
      {marked(quote.last, rows, quote.first.length + quote.omitted + 1)}
    </div>
  );
}

interface EditBoxProps {
  label: string;
  text: string;
  placeholder: string;
  rows: Row[];
  onType: (text: string) => void;
}

/** A text area cannot mark its text. So a copy lies under it, which has the marks and gives it its height. */
export function EditBox({ label, text, placeholder, rows, onType }: EditBoxProps): VNode {
  return (
    <div class="box editable">
      <div class="layers">
        <div aria-hidden="true">
          {rows.length > 0 ? marked(text.split("\n"), rows) : <div class="line">{text + "\n"}</div>}
        </div>
        <textarea
          aria-label={label}
          value={text}
          placeholder={placeholder}
          rows={1}
          spellcheck={false}
          onInput={(event) => {
            onType(event.currentTarget.value);
          }}
        />
      </div>
    </div>
  );
}

const SIGNS = { both: "", expected: "expected", got: "got" };

export function DifferenceBox({ rows }: { rows: Row[] }): VNode {
  return (
    <div class="box table">
      {rows.map((row) => (
        <div class="entry">
          <span class="margin">{`${SIGNS[row.side]} ${row.line}`}</span>
          <Line text={row.before + row.focus + row.after} row={row} />
        </div>
      ))}
    </div>
  );
}

export function DialogueBox({ dialogue }: { dialogue: Quote }): VNode {
  // Each line starts with its speaker's mark, as in `solution > ` or `   judge < `.
  const turn = (line: string): VNode => {
    const [, speaker = "", said = line] = /^ *(solution|judge) [<>] (.*)$/s.exec(line) ?? [];
    return (
      <div class={`entry ${speaker}`}>
        <span class="margin">{speaker}</span>
        <div class="line">{said}</div>
      </div>
    );
  };
  return (
    <div class="box table">
      {dialogue.first.map(turn)}
      <Gap lines={dialogue.omitted} />
      {dialogue.last.map(turn)}
    </div>
  );
}
